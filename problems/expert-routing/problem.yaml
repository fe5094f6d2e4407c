problem_format_version: 2025-09
type: pass-fail
name:
  zh: 混合专家模型的路由
  en: Mixture-of-Experts Routing
uuid: 9f810267-8801-44d1-b47f-c24c2e2e0cc3
credits: The emberjudge contributors
license: cc0
keywords: [mixture of experts, sorting, simulation]
limits:
  time_limit: 3
  memory: 256
