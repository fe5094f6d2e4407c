problem_format_version: 2025-09
type: pass-fail
name: {zh: 流水线并行的层划分, en: Splitting Layers over Pipeline Stages}
uuid: f73a2c16-e6b1-4faa-9b48-9b1b7cdab7d4
credits: The emberjudge contributors
license: cc0
keywords: [parallelism, binary search, greedy]
limits: {time_limit: 3, memory: 256}
