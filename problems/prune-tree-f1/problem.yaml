problem_format_version: 2025-09
type: pass-fail
name: {zh: 按 F1 给决策树剪枝, en: Pruning a Tree by F1}
uuid: 065d25c4-acdb-4184-ac06-521cfd53701c
credits: The emberjudge contributors
license: cc0
keywords: [decision trees, pruning, dynamic programming, metrics]
limits: {time_limit: 3, memory: 256}
