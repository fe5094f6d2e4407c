problem_format_version: 2025-09
type: pass-fail
name:
  zh: BPE 分词
  en: Byte-Pair Encoding
uuid: e9ae3271-ec85-4180-bbeb-10d2f21c3b9f
credits: The emberjudge contributors
license: cc0
keywords: [tokenisation, strings, simulation]
limits:
  time_limit: 3
  memory: 256
