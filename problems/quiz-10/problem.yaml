name:
  zh: 选择题第 10 套
  en: Quiz 10
uuid: 127b773a-1ac0-4116-b427-68cada4d54cd
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
