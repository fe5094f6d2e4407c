problem_format_version: 2025-09
type: pass-fail
name: {zh: 矩阵连乘的最优顺序, en: The Cheapest Order of Matrix Products}
uuid: e9f0e7b4-6f61-483b-8d2f-acae9cf7fd5f
credits: The emberjudge contributors
license: cc0
keywords: [matrices, dynamic programming]
limits: {time_limit: 3, memory: 256}
