problem_format_version: 2025-09
type: pass-fail
name:
  zh: INT8 量化矩阵乘法
  en: INT8 Quantised Matrix Multiplication
uuid: 3c2c12a2-82e2-45aa-b811-5227752a16ec
credits: The emberjudge contributors
license: cc0
keywords: [quantisation, matrices]
limits:
  time_limit: 3
  memory: 256
