problem_format_version: 2025-09
type: pass-fail
name: {zh: 小批量训练 Softmax 回归, en: Softmax Regression by Mini-Batches}
uuid: a4ef7176-ff59-4a7e-847e-387c69babada
credits: The emberjudge contributors
license: cc0
keywords: [classification, softmax, optimisers, matrices]
limits: {time_limit: 3, memory: 256}
