problem_format_version: 2025-09
type: pass-fail
name:
  zh: 旋转位置编码 RoPE
  en: Rotary Position Embedding
uuid: e854a567-200e-4916-8fce-d9e5792bf531
credits: The emberjudge contributors
license: cc0
keywords: [embedding, attention]
limits: {time_limit: 3, memory: 256}
