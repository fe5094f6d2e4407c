problem_format_version: 2025-09
type: pass-fail
name:
  zh: GRPO 的优势函数
  en: GRPO Advantages
uuid: ed55ed93-0aa8-450d-80c7-5cc61092e8e4
credits: The emberjudge contributors
license: cc0
keywords: [reinforcement learning, normalisation]
limits: {time_limit: 3, memory: 256}
