problem_format_version: 2025-09
type: pass-fail
name:
  zh: 带动量的优化器
  en: An Optimiser with Momentum
uuid: f89d461b-dfaa-4e11-ac35-8044b5b18b68
credits: The emberjudge contributors
license: cc0
keywords: [optimisers]
limits: {time_limit: 3, memory: 256}
