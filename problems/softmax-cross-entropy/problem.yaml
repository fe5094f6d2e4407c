problem_format_version: 2025-09
type: pass-fail
name:
  zh: 数值稳定的 Softmax 交叉熵
  en: Stable Softmax Cross-Entropy
uuid: 0584608a-f46e-4e3a-bc58-4ee05f384ed4
credits: The emberjudge contributors
license: cc0
keywords: [losses, classification]
limits: {time_limit: 3, memory: 256}
