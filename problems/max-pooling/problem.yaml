problem_format_version: 2025-09
type: pass-fail
name: {zh: 大窗口的最大池化, en: Max Pooling with Large Windows}
uuid: 3aea2ff4-cfbb-45d0-9bdf-9613d6166f91
credits: The emberjudge contributors
license: cc0
keywords: [convolution, monotonic queues, matrices]
limits: {time_limit: 1, memory: 256}
