problem_format_version: 2025-09
type: pass-fail
name:
  zh: 线性层的前向与反向
  en: A Linear Layer, Forward and Backward
uuid: 8c87a693-af64-4d52-8fc1-d7a1cee111cd
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, matrices]
limits: {time_limit: 3, memory: 256}
