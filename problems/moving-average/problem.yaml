problem_format_version: 2025-09
type: pass-fail
name: {zh: 滑动平均, en: Moving Average}
uuid: aa82caf1-833c-4cc4-b254-962ec12a4a2f
credits: The emberjudge contributors
license: cc0
keywords: [basics, arrays]
limits: {time_limit: 3, memory: 256}
