problem_format_version: 2025-09
type: pass-fail
name:
  zh: 含并列分数的 ROC AUC
  en: ROC AUC with Ties
uuid: 71c55149-0a61-4d6d-b13d-648f2a3b7e7d
credits: The emberjudge contributors
license: cc0
keywords: [metrics, classification, sorting]
limits: {time_limit: 3, memory: 256}
