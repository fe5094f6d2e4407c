problem_format_version: 2025-09
type: pass-fail
name:
  zh: 分块计算的在线 softmax
  en: Online Softmax, Block by Block
uuid: 8b8ed4a8-390e-45c8-bdff-29eb0411f519
credits: The emberjudge contributors
license: cc0
keywords: [softmax, attention]
limits: {time_limit: 3, memory: 256}
