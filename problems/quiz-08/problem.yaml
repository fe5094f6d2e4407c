name:
  zh: 选择题第 8 套
  en: Quiz 8
uuid: 3d8e1a2a-66ac-40d7-be54-a5bd9b3a3235
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
