problem_format_version: 2025-09
type: pass-fail
name:
  zh: 束搜索
  en: Beam Search
uuid: b3a186d5-acc3-44f9-8e16-c9dca657ecd2
credits: The emberjudge contributors
license: cc0
keywords: [decoding, sorting, simulation]
limits:
  time_limit: 3
  memory: 256
