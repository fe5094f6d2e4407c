problem_format_version: 2025-09
type: pass-fail
name:
  zh: 带温度的知识蒸馏
  en: Distillation with a Temperature
uuid: fedcb5bd-0fa2-4f9e-80b7-b20861e8a1be
credits: The emberjudge contributors
license: cc0
keywords: [losses, softmax, backpropagation]
limits: {time_limit: 3, memory: 256}
