problem_format_version: 2025-09
type: pass-fail
name:
  zh: Pre-Norm Transformer 块
  en: A Pre-Norm Transformer Block
uuid: cca82341-d0d2-4be5-a0e4-2c28e07ba416
credits: The emberjudge contributors
license: cc0
keywords: [attention, normalisation]
limits: {time_limit: 3, memory: 256}
