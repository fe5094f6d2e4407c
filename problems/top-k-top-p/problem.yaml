problem_format_version: 2025-09
type: pass-fail
name:
  zh: Top-k 与 Top-p 过滤
  en: Top-k and Top-p Filtering
uuid: 6254902a-d95b-4a6e-a553-0397dca5f738
credits: The emberjudge contributors
license: cc0
keywords: [decoding, sorting]
limits: {time_limit: 3, memory: 256}
