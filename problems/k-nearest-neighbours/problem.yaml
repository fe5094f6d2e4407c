problem_format_version: 2025-09
type: pass-fail
name: {zh: K 近邻分类, en: K Nearest Neighbours}
uuid: 7b851c85-230e-475d-a696-4b208e3bd90c
credits: The emberjudge contributors
license: cc0
keywords: [classification, sorting]
limits: {time_limit: 3, memory: 256}
