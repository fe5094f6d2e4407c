problem_format_version: 2025-09
type: pass-fail
name: {zh: K-Means 聚类, en: K-Means Clustering}
uuid: e18c4fcf-68a1-45f4-be23-ecc33258a297
credits: The emberjudge contributors
license: cc0
keywords: [clustering, simulation]
limits: {time_limit: 3, memory: 256}
