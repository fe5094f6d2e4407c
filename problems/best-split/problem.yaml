problem_format_version: 2025-09
type: pass-fail
name: {zh: 决策树的最优划分, en: A Decision Tree's Best Split}
uuid: 453d202d-e307-4dc4-9202-3c64782e7257
credits: The emberjudge contributors
license: cc0
keywords: [decision trees, classification]
limits: {time_limit: 3, memory: 256}
