problem_format_version: 2025-09
type: pass-fail
name:
  zh: 多头注意力模块
  en: Multi-Head Attention as a Module
uuid: 98525df5-7763-4f19-b7aa-be41caae08b5
credits: The emberjudge contributors
license: cc0
keywords: [attention, softmax]
limits: {time_limit: 3, memory: 256}
