problem_format_version: 2025-09
type: pass-fail
name:
  zh: 梯度累积与裁剪
  en: Gradient Accumulation and Clipping
uuid: f84a2772-725f-407a-bd5e-569ee865f547
credits: The emberjudge contributors
license: cc0
keywords: [optimisers, simulation]
limits: {time_limit: 3, memory: 256}
