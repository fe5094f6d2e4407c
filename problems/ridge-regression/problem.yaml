problem_format_version: 2025-09
type: pass-fail
name: {zh: 岭回归, en: Ridge Regression}
uuid: 0a3cd509-10d0-409f-80db-200f558fe884
credits: The emberjudge contributors
license: cc0
keywords: [regression, matrices]
limits: {time_limit: 3, memory: 256}
