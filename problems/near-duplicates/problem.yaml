problem_format_version: 2025-09
type: pass-fail
name: {zh: 合并近似重复的文档, en: Merging Near-Duplicates}
uuid: 7767e854-07c0-4b77-8b00-6b55feaf41de
credits: The emberjudge contributors
license: cc0
keywords: [union-find, preprocessing]
limits: {time_limit: 3, memory: 256}
