name:
  zh: 选择题第 4 套
  en: Quiz 4
uuid: 1d83e9ed-1041-489d-8f88-f5c523afd02a
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
