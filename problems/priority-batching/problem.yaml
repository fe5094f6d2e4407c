problem_format_version: 2025-09
type: pass-fail
name: {zh: 按优先级组批, en: Batching Requests by Priority}
uuid: 2e116469-b08d-40d7-be58-a0faade67455
credits: The emberjudge contributors
license: cc0
keywords: [scheduling, heaps, simulation]
limits: {time_limit: 3, memory: 256}
