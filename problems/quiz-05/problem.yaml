name:
  zh: 选择题第 5 套
  en: Quiz 5
uuid: 964037b9-d4d9-4a98-af7d-2476ba778b0a
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
