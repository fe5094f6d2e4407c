problem_format_version: 2025-09
type: pass-fail
name:
  zh: LoRA 层的合并与还原
  en: A LoRA Layer, Merged and Not
uuid: 5ddc006a-0791-4dd2-bb90-3c1d54c986c8
credits: The emberjudge contributors
license: cc0
keywords: [fine-tuning, matrices]
limits: {time_limit: 3, memory: 256}
