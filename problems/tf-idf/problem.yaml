problem_format_version: 2025-09
type: pass-fail
name: {zh: TF-IDF 检索, en: Retrieval by TF-IDF}
uuid: b322adbf-cb33-4763-ad2f-8828c51ceeb2
credits: The emberjudge contributors
license: cc0
keywords: [retrieval, strings, sorting]
limits: {time_limit: 3, memory: 256}
