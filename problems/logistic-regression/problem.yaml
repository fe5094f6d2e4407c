problem_format_version: 2025-09
type: pass-fail
name: {zh: 梯度下降训练逻辑回归, en: Logistic Regression by Gradient Descent}
uuid: c8c34840-5f51-48dd-8603-c3531019c2b0
credits: The emberjudge contributors
license: cc0
keywords: [classification, optimisers]
limits: {time_limit: 3, memory: 256}
