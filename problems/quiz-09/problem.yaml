name:
  zh: 选择题第 9 套
  en: Quiz 9
uuid: 2ff83f95-fac2-41af-8b6f-1478c15d82c4
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
