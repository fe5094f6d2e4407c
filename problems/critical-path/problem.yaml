problem_format_version: 2025-09
type: pass-fail
name: {zh: 计算图的关键路径, en: The Critical Path of a Computation Graph}
uuid: 5a14a772-0243-4a78-a103-b495a3396ce0
credits: The emberjudge contributors
license: cc0
keywords: [graphs, dynamic programming]
limits: {time_limit: 3, memory: 256}
