problem_format_version: 2025-09
type: pass-fail
name:
  zh: 非对称 INT8 量化
  en: Asymmetric INT8 Quantisation
uuid: 112870a0-2872-400e-a858-c55f4ef750b6
credits: The emberjudge contributors
license: cc0
keywords: [quantisation, arrays]
limits:
  time_limit: 3
  memory: 256
