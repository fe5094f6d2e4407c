problem_format_version: 2025-09
type: pass-fail
name:
  zh: BatchNorm 的训练与推理
  en: Batch Norm in Training and Inference
uuid: 7bb35d1a-b4f0-46f8-8f28-03176f46f790
credits: The emberjudge contributors
license: cc0
keywords: [normalisation]
limits: {time_limit: 3, memory: 256}
