difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: errors, title: {en: Each sample's error, zh: 各样本的误差}}
  - {name: parameters, title: {en: Weights and bias after each step, zh: 每一步之后的权重和偏置}, of: "[*w, b]", after: b}
  - {name: p, title: {en: Each query's probability, zh: 各查询的概率}}
  - {name: label, title: {en: Predicted label and probability, zh: 预测的标签和概率}, of: "[int(p >= 0.5), p]", after: p}

mistakes:
  - name: gradient_not_averaged
    hint:
      zh: "你的步子太大了，而且样本越多越大。对照更新公式看一看。"
      en: "Your steps are too long, the more so with more samples. Compare them with the formula."
    variants:
      - replace:
          "range(n)) / n": "range(n))"
          "sum(errors) / n": "sum(errors)"

  - name: penalises_bias
    hint:
      zh: "带正则时，你的偏置不对。哪些参数需要正则？"
      en: "With a penalty, your bias is off. Which parameters are penalised?"
    variants:
      - replace:
          "rate * sum(errors) / n": "rate * (sum(errors) / n + penalty * b)"

  - name: penalty_divided_by_n
    hint:
      zh: "你的正则太弱了。公式里的 1/n 管到哪里为止？"
      en: "Your penalty is too weak. How far does the 1/n in the formula reach?"
    variants:
      - replace:
          "penalty * w[j]": "penalty * w[j] / n"

  - name: penalty_doubled
    hint:
      zh: "你的正则太强了。检查正则项前面的系数。"
      en: "Your penalty is too strong. Check the factor in front of it."
    variants:
      - replace:
          "penalty * w[j]": "2 * penalty * w[j]"

  - name: bias_uses_new_weights
    hint:
      zh: "更新偏置时，你用的误差是由哪一组权重算出来的？"
      en: "From which weights come the errors that update your bias?"
    variants:
      - replace:
          "sum(errors) / n": "sum(probability(row) - row[d] for row in rows) / n"

  - name: exp_overflows
    hint:
      zh: "w·x + b 是很小的负数（比如 -1000）时，你的 sigmoid 会怎样？"
      en: "What does your sigmoid do when w·x + b is far below zero, say -1000?"
    variants:
      - replace:
          " if z >= 0 else math.exp(z) / (1 + math.exp(z))": " "

  - name: half_predicts_zero
    hint:
      zh: "概率恰好是 0.5 时，应当预测为哪一类？"
      en: "Which class does a probability of exactly 0.5 predict?"
    variants:
      - replace:
          "p >= 0.5": "p > 0.5"

  - name: updates_per_sample
    hint:
      zh: 只有一个样本时你是对的。每一步应该更新几次参数？
      en: You are right with one sample. How many times should a step update the parameters?
    variants:
      - replace:
          "for _ in range(steps):": "n, everyone = 1, rows\nfor rows in [[row] for row in everyone] * steps:"
