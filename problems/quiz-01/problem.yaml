name:
  zh: 选择题第 1 套
  en: Quiz 1
uuid: 1432b613-9fa7-4d7b-b452-ec6c66cba24e
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
