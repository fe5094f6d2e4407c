problem_format_version: 2025-09
type: pass-fail
name:
  zh: 标量自动微分引擎
  en: A Scalar Autograd Engine
uuid: 859a4df5-761c-45bc-b7d4-5ecc9f16432c
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, graphs]
limits: {time_limit: 1, memory: 256}
