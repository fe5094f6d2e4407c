problem_format_version: 2025-09
type: pass-fail
name:
  zh: 激活函数及其导数
  en: Activations and Their Derivatives
uuid: d3cf98cf-4da3-4bca-8da6-7024a57fee38
credits: The emberjudge contributors
license: cc0
keywords: [backpropagation, arrays]
limits: {time_limit: 3, memory: 256}
