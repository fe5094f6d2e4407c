problem_format_version: 2025-09
type: pass-fail
name:
  zh: 多通道二维卷积
  en: Multi-Channel 2D Convolution
uuid: 26f1c88b-8066-471a-b169-5c298fd58200
credits: The emberjudge contributors
license: cc0
keywords: [convolution, matrices]
limits:
  time_limit: 3
  memory: 256
