difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: scale, title: {en: Scale, zh: 缩放系数}}
  - {name: update, title: {en: BA, zh: BA}}
  - {name: merged, title: {en: Merged weights, zh: 合并后的权重}}
  - {name: "y", title: {en: Output, zh: 输出}}
  - {name: count, title: {en: Number of trainable parameters, zh: 可训练参数的个数}, of: a.size + b.size}

mistakes:
  - name: no_scale
    hint:
      zh: 只有 alpha 等于秩时才正确。alpha 用上了吗？
      en: You are right only when alpha equals the rank. Do you use alpha?
    variants:
      - replace:
          "alpha / len(a)": "1"
  - name: alpha_alone
    hint:
      zh: 秩为 1 时正确，秩更大时更新量偏大。再看一遍系数。
      en: You are right at rank 1, but at higher ranks the update is too large. Reread the factor.
    variants:
      - replace:
          "alpha / len(a)": "alpha"
  - name: integer_division
    hint:
      zh: alpha 不是秩的倍数时结果不对。系数是什么类型的数？
      en: You are wrong when alpha is no multiple of the rank. What type of number is your factor?
    variants:
      - replace:
          "alpha / len(a)": "alpha // len(a)"
  - name: base_scaled_too
    hint:
      zh: 即使 B 全为 0，你的权重也变了。系数应该作用在哪一部分？
      en: Your weights change even when B is all zeros. What should the factor apply to?
    variants:
      - replace:
          "w + scale * update": "scale * (w + update)"
  - name: rounded_too_soon
    hint:
      zh: Y 只有末几位不对。计算它时，权重还保留着全部精度吗？
      en: Only the last digits of Y are wrong. Do the weights still have their full precision when you use them?
    variants:
      - replace:
          "merged.T": "merged.round(4).T"
  - name: frozen_weights_counted
    hint:
      zh: 第一行的个数偏大。训练时哪些矩阵会更新？
      en: The count on your first line is too large. Which matrices does training change?
    variants:
      - replace:
          "a.size + b.size": "a.size + b.size + w.size"
  - name: missing_transpose
    hint:
      zh: 权重是方阵时 Y 不对。一个输出对应权重的一行，还是一列？
      en: Y is wrong when the weights are square. Does an output belong to a row of them, or a column?
    variants:
      - replace:
          "merged.T": "(merged if len(w) == len(w.T) else merged.T)"
