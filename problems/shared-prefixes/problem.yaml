problem_format_version: 2025-09
type: pass-fail
name: {zh: 提示词的共享前缀, en: Sharing the Prefixes of Prompts}
uuid: 9216341e-dc16-4d1a-ac0b-782512c8e7e2
credits: The emberjudge contributors
license: cc0
keywords: [tries, caching, trees]
limits: {time_limit: 3, memory: 256}
