problem_format_version: 2025-09
type: pass-fail
name: {zh: 读入各种格式的数据, en: Reading Input}
uuid: a6ff4c01-5f1f-406d-8a9b-daeb1ee7d739
credits: The emberjudge contributors
license: cc0
keywords: [basics, strings]
limits: {time_limit: 3, memory: 256}
