problem_format_version: 2025-09
type: pass-fail
name:
  zh: 因果注意力计算
  en: Causal Attention
uuid: 2a108554-d362-49dd-ac43-c809c6cd7fe9
credits: The emberjudge contributors
license: cc0
keywords: [attention, softmax, matrices]
limits:
  time_limit: 3
  memory: 256
