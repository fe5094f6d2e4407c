problem_format_version: 2025-09
type: pass-fail
name:
  zh: IoU 与非极大值抑制
  en: IoU and Non-Maximum Suppression
uuid: 33b721fa-eb69-4b4a-bcba-18a7c08172b7
credits: The emberjudge contributors
license: cc0
keywords: [detection, geometry, greedy]
limits: {time_limit: 3, memory: 256}
