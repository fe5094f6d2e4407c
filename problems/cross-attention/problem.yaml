problem_format_version: 2025-09
type: pass-fail
name:
  zh: 交叉注意力的前向与反向
  en: Cross-Attention, Forward and Backward
uuid: 91a0d746-a685-4b10-ae86-6f4b0b62d326
credits: The emberjudge contributors
license: cc0
keywords: [attention, backpropagation]
limits: {time_limit: 3, memory: 256}
