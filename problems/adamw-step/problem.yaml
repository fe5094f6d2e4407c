problem_format_version: 2025-09
type: pass-fail
name:
  zh: AdamW 的一步更新
  en: One AdamW Step
uuid: 05895302-5df3-4fa8-8aaf-3224d87876ce
credits: The emberjudge contributors
license: cc0
keywords: [optimisers]
limits: {time_limit: 3, memory: 256}
