problem_format_version: 2025-09
type: pass-fail
name:
  zh: 二分 K-Means
  en: Bisecting K-Means
uuid: d5a80d0c-cb77-40d6-b27e-0fc6c3a72253
credits: The emberjudge contributors
license: cc0
keywords: [clustering, greedy, simulation]
limits: {time_limit: 3, memory: 256}
