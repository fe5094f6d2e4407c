problem_format_version: 2025-09
type: pass-fail
name:
  zh: LoRA 权重合并
  en: Merging a LoRA Adapter
uuid: 8429f790-dc06-4eb3-8fdf-4f631a1db2c8
credits: The emberjudge contributors
license: cc0
keywords: [fine-tuning, matrices]
limits:
  time_limit: 3
  memory: 256
