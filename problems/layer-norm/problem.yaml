problem_format_version: 2025-09
type: pass-fail
name:
  zh: LayerNorm 与 RMSNorm
  en: LayerNorm and RMSNorm
uuid: e24a4e04-7dc2-47fd-bb34-899d0be906e2
credits: The emberjudge contributors
license: cc0
keywords: [normalisation]
limits: {time_limit: 3, memory: 256}
