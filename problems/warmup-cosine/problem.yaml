problem_format_version: 2025-09
type: pass-fail
name:
  zh: 学习率预热与余弦衰减
  en: Warm-Up with Cosine Decay
uuid: 366e6442-3862-4dfb-a496-e8c2fc87f1d2
credits: The emberjudge contributors
license: cc0
keywords: [optimisers]
limits: {time_limit: 3, memory: 256}
