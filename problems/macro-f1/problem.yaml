problem_format_version: 2025-09
type: pass-fail
name: {zh: 精确率、召回率与宏平均 F1, en: "Precision, Recall and Macro F1"}
uuid: c35237d6-f447-4679-93cf-34ba3df27ad2
credits: The emberjudge contributors
license: cc0
keywords: [metrics, classification]
limits: {time_limit: 3, memory: 256}
