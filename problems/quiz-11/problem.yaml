name:
  zh: 选择题第 11 套
  en: Quiz 11
uuid: 8d906081-894d-4b88-8760-4153fd0a84d0
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
