problem_format_version: 2025-09
type: pass-fail
name:
  zh: 结构化剪枝
  en: Structured Pruning
uuid: 6ab2b778-eb03-4b0d-8a9e-63276ee95557
credits: The emberjudge contributors
license: cc0
keywords: [pruning, sorting, matrices]
limits:
  time_limit: 3
  memory: 256
