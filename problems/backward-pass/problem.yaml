problem_format_version: 2025-09
type: pass-fail
name:
  zh: 两层网络的反向传播
  en: Backward Pass of a Two-Layer Network
uuid: 5f1b29d0-e022-4a19-8bf7-a2010832f9b5
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, losses, matrices]
limits:
  time_limit: 3
  memory: 256
