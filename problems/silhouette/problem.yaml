problem_format_version: 2025-09
type: pass-fail
name:
  zh: 轮廓系数
  en: The Silhouette Coefficient
uuid: 3214b5a1-b154-4827-85cb-c9857f1e6b49
credits: The emberjudge contributors
license: cc0
keywords: [clustering, metrics]
limits: {time_limit: 3, memory: 256}
