problem_format_version: 2025-09
type: pass-fail
name: {zh: DBSCAN 密度聚类, en: DBSCAN}
uuid: 59cfce5e-896a-4356-a5fd-dec4b878879a
credits: The emberjudge contributors
license: cc0
keywords: [clustering, graphs]
limits: {time_limit: 3, memory: 256}
