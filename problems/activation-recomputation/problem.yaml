problem_format_version: 2025-09
type: pass-fail
name: {zh: 激活值重计算, en: Activation Recomputation}
uuid: 2bfa45ed-0fc0-4fe7-a2d9-4dd209f96ba0
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, dynamic programming]
limits: {time_limit: 3, memory: 256}
