name:
  en: Activations and losses
  zh: 激活函数与损失
keywords: [deep learning]
