problem_format_version: 2025-09
type: pass-fail
name:
  zh: 滑动窗口注意力
  en: Sliding-Window Attention
uuid: ca907769-cb46-4f6e-979c-34d322b6f8f7
credits: The emberjudge contributors
license: cc0
keywords: [attention]
limits:
  time_limit: 3
  memory: 256
