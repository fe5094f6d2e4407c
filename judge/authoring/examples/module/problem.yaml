problem_format_version: 2025-09
uuid: 00000000-0000-0000-0000-000000000000
name:
  en: A Linear Layer (example)
  zh: 线性层（示例）
limits:
  time_limit: 1 # seconds of CPU time for each case
  memory: 256 # MB
