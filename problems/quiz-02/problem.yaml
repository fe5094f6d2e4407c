name:
  zh: 选择题第 2 套
  en: Quiz 2
uuid: e7d28bfa-8849-495e-88cd-2d926c2509c4
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
