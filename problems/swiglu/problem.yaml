problem_format_version: 2025-09
type: pass-fail
name:
  zh: SwiGLU 前馈层
  en: A SwiGLU Block
uuid: 4b0cba00-24a7-4150-9b37-af01fa704ca2
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, matrices]
limits: {time_limit: 3, memory: 256}
