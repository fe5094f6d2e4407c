difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: cross_entropy
  parameters:
    logits: array
    labels: json

steps:
  - {name: probs, title: {en: Probabilities, zh: 概率}}
  - {name: losses, title: {en: Each sample's loss, zh: 各样本的损失}, of: "-log_probs[np.arange(n), labels]", after: log_probs}
  - {name: loss, title: {en: Mean loss, zh: 平均损失}}
  - {name: grad, title: {en: Gradient, zh: 梯度}}

mistakes:
  - name: no_shift
    hint:
      zh: logits 很大时结果就坏了。exp(1000) 是多少？对一行做什么变换不会改变它的 softmax？
      en: Large scores break your result. What does exp(1000) give, and what change to a row leaves its softmax alone?
    variants:
      - replace:
          "logits - logits.max(axis=1, keepdims=True)": "logits"
      - replace:
          "logits - logits.max(axis=1, keepdims=True)": "logits"
          "shifted - np.log(total)": "np.log(probs)"
  - name: global_maximum
    hint:
      zh: 如果某一行的 logits 全都远小于另一行，这一行会算出什么？
      en: What happens to a row whose scores are all far below those of another row?
    variants:
      - replace:
          "logits.max(axis=1, keepdims=True)": "logits.max()"
      - replace:
          "logits.max(axis=1, keepdims=True)": "logits.max()"
          "shifted - np.log(total)": "np.log(probs)"
  - name: log_of_probability
    hint:
      zh: softmax 是稳定的，损失却不是。真实类别的概率最小会变成多少？
      en: Your softmax is stable, but the loss is not. How small can the true class's probability become?
    variants:
      - replace:
          "shifted - np.log(total)": "np.log(probs)"
  - name: padded_logarithm
    hint:
      zh: 模型错得很离谱时，你的损失却不再增大。是不是有什么给概率设了下限？
      en: Your loss stops growing when the model is confidently wrong. Does something put a floor under the probability?
    variants:
      - replace:
          "shifted - np.log(total)": "np.log(probs + 1e-12)"
      - replace:
          "shifted - np.log(total)": "np.log(probs + 1e-9)"
      - replace:
          "shifted - np.log(total)": "np.log(np.maximum(probs, 1e-15))"
  - name: summed_loss
    hint:
      zh: 把同一批样本重复两遍，损失应该翻倍吗？
      en: Should the loss double when the batch is repeated twice?
    variants:
      - replace:
          ".mean()": ".sum()"
          ") / n": ")"
  - name: gradient_not_averaged
    hint:
      zh: 损失是对的。你求的是这个损失的梯度，还是单个样本损失的梯度？
      en: The loss is right. Is your gradient that of this loss, or that of one example's?
    variants:
      - replace:
          ") / n": ")"
  - name: wrong_axis
    hint:
      zh: 你算出的概率里，哪些加起来等于 1？
      en: Which of your probabilities add up to 1?
    variants:
      - replace:
          "max(axis=1": "max(axis=0"
          "sum(axis=1": "sum(axis=0"
  - name: missing_keepdims
    hint:
      zh: 每一行除以了别的行的和，或者形状对不上。按行求和之后，结果是什么形状？
      en: A row meets the sum of another, or the shapes do not fit. What shape do the sums of the rows have?
    variants:
      - replace:
          "sum(axis=1, keepdims=True)": "sum(axis=1)"
      - replace:
          "max(axis=1, keepdims=True)": "max(axis=1)"
      - replace:
          "sum(axis=1, keepdims=True)": "sum(axis=1)"
          "max(axis=1, keepdims=True)": "max(axis=1)"
