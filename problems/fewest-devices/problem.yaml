problem_format_version: 2025-09
type: pass-fail
name: {zh: 满足延迟目标的最少卡数, en: The Fewest Devices for a Latency Target}
uuid: 3af07959-6340-4b86-a82c-a7d5ab7ae1b1
credits: The emberjudge contributors
license: cc0
keywords: [scheduling, binary search, heaps]
limits: {time_limit: 3, memory: 256}
