problem_format_version: 2025-09
type: pass-fail
name: {zh: 多项式朴素贝叶斯, en: Multinomial Naive Bayes}
uuid: 8554abc8-3061-49e4-9467-218fa5c4de18
credits: The emberjudge contributors
license: cc0
keywords: [classification, probability]
limits: {time_limit: 3, memory: 256}
