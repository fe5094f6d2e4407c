difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: p, title: {en: Each batch's probabilities, zh: 各批次的概率}}
  - {name: parameters, title: {en: Weights and biases at first and after each update, zh: 初始时和每次更新后的权重和偏置}, of: "np.column_stack([w, b])", after: b}
  - {name: loss, title: {en: Final loss, zh: 最终的损失}}

mistakes:
  - name: drops_last_batch
    hint:
      zh: "n 不是 B 的倍数时，末尾的几个样本参与训练了吗？"
      en: "When B does not divide n, do the last few samples take part in training?"
    variants:
      - replace:
          "range(0, n, batch_size)": "range(0, n - batch_size + 1, batch_size)"

  - name: wrong_divisor
    hint:
      zh: "有些更新的步长不对。一个批次的梯度之和应当除以几？"
      en: "Some updates have the wrong length. What should divide the sum of a batch's gradients?"
    variants:
      - replace:
          "len(batch)": "batch_size"
      - replace:
          "len(batch)": "n"
      - replace:
          "len(batch)": "1"

  - name: penalises_bias
    hint:
      zh: "带正则时，你的偏置不对。哪些参数需要正则？"
      en: "With a penalty, your biases are off. Which parameters are penalised?"
    variants:
      - replace:
          "rate * errors.sum(axis=0) / size": "rate * (errors.sum(axis=0) / size + penalty * b)"

  - name: penalty_misplaced
    hint:
      zh: "λ = 0 时你是对的。把你的正则项和更新公式比一比。"
      en: "You are right when λ is 0. Compare your penalty with the formula of the update."
    variants:
      - replace:
          "penalty * w": "penalty * w / size"
      - replace:
          "penalty * w": "2 * penalty * w"

  - name: bias_uses_new_weights
    hint:
      zh: "更新偏置时，你用的误差是由哪一组权重算出来的？"
      en: "From which weights come the errors that update your biases?"
    variants:
      - replace:
          "errors.sum(axis=0)": "(np.exp(log_softmax(batch @ w.T + b)) - targets).sum(axis=0)"

  - name: classes_share_one_row
    hint:
      zh: "你的各个类别权重完全相同。修改一个类别的权重时，其他类别的会跟着变吗？"
      en: "All your classes have the same weights. When you change one class's row, do the others change with it?"
    variants:
      - replace:
          "w = w - rate * (errors.T @ batch / size + penalty * w)": "for gradient in errors.T @ batch / size:\n            w = w - rate * (gradient + penalty * w)"

  - name: softmax_over_samples
    hint:
      zh: "把一个样本的各类概率加起来，你得到的是 1 吗？"
      en: "Add up one sample's probabilities. Do you get 1?"
    variants:
      - replace:
          "z.max(axis=1": "z.max(axis=0"
          ".sum(axis=1": ".sum(axis=0"

  - name: unstable_softmax
    hint:
      zh: "特征很大时你会出错。一个样本的 z 是几千、另一个接近 0 时，exp 各得到什么？"
      en: "You go wrong with large features. What does exp give when one sample's z is in the thousands, and another's near 0?"
    variants:
      - replace:
          "z - z.max(axis=1, keepdims=True)": "z"
      - replace:
          "z - z.max(axis=1, keepdims=True)": "z - z.max()"

  - name: log_of_tiny_probability
    hint:
      zh: "参数是对的。正确类别的概率小到浮点数表示不了时，你的损失是多少？"
      en: "The parameters are right. What is your loss when the true class's probability is too small for a float?"
    variants:
      - replace:
          "log_softmax(x @ w.T + b)": "np.log(np.exp(log_softmax(x @ w.T + b)))"
      - replace:
          "log_softmax(x @ w.T + b)": "np.log(np.exp(log_softmax(x @ w.T + b)) + 1e-12)"
      - replace:
          "log_softmax(x @ w.T + b)": "np.maximum(log_softmax(x @ w.T + b), np.log(1e-15))"

  - name: penalty_in_loss
    hint:
      zh: "参数是对的，但带正则时损失偏大。输出的损失包含哪些项？"
      en: "The parameters are right, but with a penalty the loss is too high. Which terms does the printed loss have?"
    variants:
      - replace:
          "y].mean()": "y].mean() + penalty / 2 * (w**2).sum()"

  - name: loss_during_training
    hint:
      zh: "参数是对的。你的损失是用哪一组参数算出来的？"
      en: "The parameters are right. With which parameters was your loss computed?"
    variants:
      - replace:
          "log_p = log_softmax(x @ w.T + b)": "log_p = np.vstack(seen)[-n:]"
          "for _ in range(epochs):": "seen = []\nfor _ in range(epochs):"
          "        errors =": "        seen.append(log_softmax(batch @ w.T + b))\n        errors ="

  - name: loss_without_bias
    hint:
      zh: "参数是对的。算损失时的 z 和训练时的 z，用的是同一个公式吗？"
      en: "The parameters are right. Does your loss use the same formula for z as your training?"
    variants:
      - replace:
          "log_softmax(x @ w.T + b)": "log_softmax(x @ w.T)"

  - name: classes_from_labels
    hint:
      zh: "有的类别没有样本时，你的模型有几个类别？"
      en: "How many classes does your model have when some have no sample?"
    variants:
      - replace:
          "one_hot = np": "classes = y.max() + 1\none_hot = np"
