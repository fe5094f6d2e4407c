problem_format_version: 2025-09
type: pass-fail
name: {zh: Viterbi 解码, en: Viterbi Decoding}
uuid: cd33d3dc-817c-4299-b909-a14dedefebbe
credits: The emberjudge contributors
license: cc0
keywords: [decoding, dynamic programming]
limits: {time_limit: 3, memory: 256}
