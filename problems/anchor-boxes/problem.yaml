problem_format_version: 2025-09
type: pass-fail
name: {zh: 用 IoU 聚类锚框, en: Anchor Boxes by IoU K-Means}
uuid: 5163e96a-d19a-4ecd-96b5-c680f2fff237
credits: The emberjudge contributors
license: cc0
keywords: [clustering, detection]
limits: {time_limit: 3, memory: 256}
