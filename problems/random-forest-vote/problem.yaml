problem_format_version: 2025-09
type: pass-fail
name: {zh: 随机森林的投票, en: A Random Forest's Vote}
uuid: 5d11c75c-56e7-4756-beb6-0a2602773d44
credits: The emberjudge contributors
license: cc0
keywords: [decision trees, classification, simulation]
limits: {time_limit: 3, memory: 256}
