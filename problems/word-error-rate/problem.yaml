problem_format_version: 2025-09
type: pass-fail
name: {zh: 编辑距离与词错误率, en: Word Error Rate}
uuid: 15b953fe-4c13-4c80-a466-fa14f9d2f849
credits: The emberjudge contributors
license: cc0
keywords: [metrics, strings, dynamic programming]
limits: {time_limit: 3, memory: 256}
