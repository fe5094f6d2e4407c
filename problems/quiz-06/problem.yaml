name:
  zh: 选择题第 6 套
  en: Quiz 6
uuid: ff5c3a47-c4fa-43ee-9b40-2dee34209d1d
credits: The emberjudge contributors
license: cc0
keywords: [machine learning, deep learning, probability, linear algebra, language models]
