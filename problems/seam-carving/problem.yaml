problem_format_version: 2025-09
type: pass-fail
name: {zh: 接缝裁剪, en: Seam Carving}
uuid: c2d8ee0f-0d92-482e-8006-0515d1081eed
credits: The emberjudge contributors
license: cc0
keywords: [matrices, dynamic programming]
limits: {time_limit: 3, memory: 256}
