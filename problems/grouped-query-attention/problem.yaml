problem_format_version: 2025-09
type: pass-fail
name:
  zh: 带掩码的分组查询注意力
  en: Masked Grouped-Query Attention
uuid: 0aa5cc7d-53ce-4f61-8457-77b96586210f
credits: The emberjudge contributors
license: cc0
keywords: [attention, matrices]
limits:
  time_limit: 3
  memory: 256
