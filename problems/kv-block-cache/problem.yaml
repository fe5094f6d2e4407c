problem_format_version: 2025-09
type: pass-fail
name: {zh: KV 块的 LRU 缓存, en: An LRU Cache of KV Blocks}
uuid: 560085bb-dd61-4cd5-b4d8-925b5b18b584
credits: The emberjudge contributors
license: cc0
keywords: [caching, simulation]
limits: {time_limit: 3, memory: 256}
