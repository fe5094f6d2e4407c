problem_format_version: 2025-09
type: pass-fail
name:
  zh: 正弦位置编码
  en: Sinusoidal Position Encoding
uuid: 9f564753-c6a7-472e-86b0-44bf15c35943
credits: The emberjudge contributors
license: cc0
keywords: [embedding, attention]
limits: {time_limit: 3, memory: 256}
