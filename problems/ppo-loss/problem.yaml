problem_format_version: 2025-09
type: pass-fail
name:
  zh: PPO 的裁剪损失与 GAE
  en: PPO's Clipped Loss with GAE
uuid: 22261490-7810-4a3b-baa9-9407fc69bae0
credits: The emberjudge contributors
license: cc0
keywords: [reinforcement learning, losses, backpropagation]
limits: {time_limit: 3, memory: 256}
