problem_format_version: 2025-09
type: pass-fail
name:
  zh: 带 KV 缓存的解码
  en: Decoding with a KV Cache
uuid: bc4d7d3a-851e-4919-b990-c705d4ebfe67
credits: The emberjudge contributors
license: cc0
keywords: [attention, decoding]
limits: {time_limit: 3, memory: 256}
