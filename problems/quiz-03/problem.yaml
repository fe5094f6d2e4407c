name:
  zh: 选择题第 3 套
  en: Quiz 3
uuid: ae5ee119-11b2-4ac3-aa3b-9ed894192c47
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
