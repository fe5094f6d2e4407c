difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: z, title: {en: Hidden layer before ReLU, zh: ReLU 之前的隐藏层}}
  - {name: scores, title: {en: Scores, zh: 分数}}
  - {name: probs, title: {en: Probabilities, zh: 概率}}
  - {name: loss, title: {en: Loss, zh: 损失}}
  - {name: dw2, title: {en: Gradient of W2, zh: W2 的梯度}}
  - {name: db2, title: {en: Gradient of b2, zh: b2 的梯度}}
  - {name: dw1, title: {en: Gradient of W1, zh: W1 的梯度}}
  - {name: db1, title: {en: Gradient of b1, zh: b1 的梯度}}

mistakes:
  - name: gradient_not_averaged
    hint:
      zh: 损失对了，但多个样本时梯度偏大。损失里的每个系数都传到梯度了吗？
      en: The loss is right, but with several samples the gradients are too large. Does every factor of the loss reach them?
    variants:
      - replace:
          "(probs - np.eye(c)[labels]) / n": "probs - np.eye(c)[labels]"
  - name: no_relu_mask
    hint:
      zh: 第二层对，第一层错。没有激活的单元应该收到梯度吗？
      en: The second layer is right, but not the first. Should an inactive unit receive a gradient?
    variants:
      - replace:
          "(z > 0)": "(active >= 0)"
  - name: relu_passes_at_zero
    hint:
      zh: 只有某个隐藏单元恰好为 0 时才出错。题目怎样规定这一点的导数？
      en: You are wrong only when a hidden unit is exactly 0. What is the derivative there?
    variants:
      - replace:
          "(z > 0)": "(z >= 0)"
  - name: penalty_gradient_missing
    hint:
      zh: λ 不为 0 时，损失对而权重的梯度不对。权重通过几条路径影响损失？
      en: With a nonzero λ, the loss is right but the weight gradients are not. In how many ways does a weight affect the loss?
    variants:
      - replace:
          " + decay * w2": ""
          " + decay * w1": ""
  - name: penalty_averaged
    hint:
      zh: 多个样本时正则的作用偏弱。1/n 管到公式的哪一部分？
      en: With several samples your penalty is too weak. How much of the formula does 1/n cover?
    variants:
      - replace:
          "decay / 2": "decay / n / 2"
          "decay * w2": "decay / n * w2"
          "decay * w1": "decay / n * w1"
  - name: biases_penalised
    hint:
      zh: λ 不为 0 时，损失和偏置的梯度不对。正则项包含哪些参数？
      en: With a nonzero λ, the loss and the bias gradients are wrong. Which parameters are penalised?
    variants:
      - replace:
          "np.sum(w2**2)": "np.sum(w2**2) + np.sum(b1**2) + np.sum(b2**2)"
          "d_scores.sum(axis=0)": "d_scores.sum(axis=0) + decay * b2[0]"
          "d_z.sum(axis=0)": "d_z.sum(axis=0) + decay * b1[0]"
  - name: log_of_probability
    hint:
      zh: 正确类别的概率极小时，损失不对。能不能不先算出概率，就得到它的对数？
      en: The loss fails when the right class is extremely unlikely. Can you get the logarithm without first computing the probability?
    variants:
      - replace:
          "import numpy": "import math\nimport numpy"
          "-log_probs[range(n), labels].mean()": "-sum(map(math.log, probs[range(n), labels])) / n"
      - replace:
          "-log_probs[range(n), labels].mean()": "-np.log(probs[range(n), labels] + 1e-12).mean()"
      - replace:
          "-log_probs[range(n), labels].mean()": "-np.log(np.maximum(probs[range(n), labels], 1e-12)).mean()"
      - replace:
          "-log_probs[range(n), labels].mean()": "-np.log(probs[range(n), labels]).mean()"
