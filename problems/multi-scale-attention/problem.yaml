problem_format_version: 2025-09
type: scoring
name:
  zh: 多尺度注意力
  en: Multi-Scale Attention
uuid: 094296a8-c0e7-4060-b917-b5d954705598
credits: The emberjudge contributors
license: cc0
keywords: [convolution, attention, embedding]
limits:
  time_limit: 3
  memory: 256
