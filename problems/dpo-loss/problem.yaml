problem_format_version: 2025-09
type: pass-fail
name:
  zh: DPO 损失
  en: The DPO Loss
uuid: bcf0ec33-21fa-49fb-ac62-056a4243255d
credits: The emberjudge contributors
license: cc0
keywords: [losses, fine-tuning, reinforcement learning]
limits: {time_limit: 3, memory: 256}
