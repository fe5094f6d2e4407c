name:
  zh: 选择题第 12 套
  en: Quiz 12
uuid: 793de5d7-b356-4bae-8e3c-0c2eea6e3347
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
