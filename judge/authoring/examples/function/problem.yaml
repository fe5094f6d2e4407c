problem_format_version: 2025-09
uuid: 00000000-0000-0000-0000-000000000000
name:
  en: Softmax with a Temperature (example)
  zh: 带温度的 Softmax（示例）
limits:
  time_limit: 1 # seconds of CPU time for each case
  memory: 256 # MB
