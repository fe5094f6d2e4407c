problem_format_version: 2025-09
type: pass-fail
name: {zh: Unigram 分词, en: Unigram Segmentation}
uuid: c9bcb6e9-2978-4071-a8c1-2f97c5ad21a6
credits: The emberjudge contributors
license: cc0
keywords: [tokenisation, strings, dynamic programming]
limits: {time_limit: 3, memory: 256}
