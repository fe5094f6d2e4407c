problem_format_version: 2025-09
type: pass-fail
name:
  zh: 图像块嵌入
  en: Patch Embedding
uuid: b13ff1cd-08f9-43d8-99ba-86b9d5e2ee90
credits: The emberjudge contributors
license: cc0
keywords: [embedding, matrices]
limits: {time_limit: 3, memory: 256}
