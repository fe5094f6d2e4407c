name:
  zh: 选择题第 7 套
  en: Quiz 7
uuid: 57153cfa-210a-4bd2-b0a6-4f42de0d68d3
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
