problem_format_version: 2025-09
type: pass-fail
name:
  zh: LSTM 前向计算
  en: LSTM Forward Pass
uuid: 300f623d-ff21-44ca-800c-ab34217e02dd
credits: The emberjudge contributors
license: cc0
keywords: [recurrent networks, matrices]
limits:
  time_limit: 3
  memory: 256
