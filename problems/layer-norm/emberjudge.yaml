difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: layer_and_rms_norm
  parameters:
    x: array
    gamma: array
    beta: array
    eps: json

steps:
  - {name: mean, title: {en: Each row's mean, zh: 各行的均值}, of: "x.mean(axis=1)", after: centred}
  - {name: variance, title: {en: Each row's variance, zh: 各行的方差}, of: "variance[:, 0]", after: variance}
  - {name: layer, title: {en: LayerNorm's output, zh: LayerNorm 的输出}}
  - {name: mean_square, title: {en: Each row's mean square, zh: 各行的均方}, of: "mean_square[:, 0]", after: mean_square}
  - {name: rms, title: {en: RMSNorm's output, zh: RMSNorm 的输出}}

mistakes:
  - name: sample_variance
    hint:
      zh: RMSNorm 是对的，LayerNorm 的幅度不对。你的方差除以的是多少？
      en: RMSNorm is right, but LayerNorm's spread is off. What does your variance divide by?
    variants:
      - replace:
          "x.var(": "x.var(ddof=1, "
  - name: eps_outside_root
    hint:
      zh: eps 相对很小时，你的结果很接近答案。它应该在哪一步加进去？
      en: You are close when eps is small beside the values. At which step does it come in?
    variants:
      - replace:
          "np.sqrt(variance + eps)": "(np.sqrt(variance) + eps)"
          "np.sqrt(mean_square + eps)": "(np.sqrt(mean_square) + eps)"
      - replace:
          "np.sqrt(variance + eps)": "(np.sqrt(variance) + eps)"
  - name: fixed_eps
    hint:
      zh: 改变 eps，你的结果会跟着变吗？
      en: Does your result change when eps does?
    variants:
      - replace:
          "variance + eps": "variance + 1e-5"
          "square + eps": "square + 1e-5"
  - name: wrong_axis
    hint:
      zh: 一个 token 的结果应该受其他 token 影响吗？
      en: Should one token's result depend on the other tokens?
    variants:
      - replace:
          "x.mean(axis=1": "x.mean(axis=0"
          "var(axis=1": "var(axis=0"
          ").mean(axis=1": ").mean(axis=0"
  - name: rms_centred
    hint:
      zh: LayerNorm 是对的。RMSNorm 需要用到一行的均值吗？
      en: LayerNorm is right. Should a row's mean play any part in RMSNorm?
    variants:
      - replace:
          "(x * x)": "(centred * centred)"
          "gamma * x ": "gamma * centred "
      - replace:
          "(x * x)": "(centred * centred)"
  - name: rms_with_beta
    hint:
      zh: 你的 RMSNorm 每一列都差一个常数。它有哪些参数？
      en: Each column of your RMSNorm is off by a constant. Which parameters does it have?
    variants:
      - replace:
          "square + eps)": "square + eps) + beta"
  - name: rms_sum
    hint:
      zh: 特征维数越大，你的 RMSNorm 结果越小。名字里的 M 指什么？
      en: Your RMSNorm shrinks as rows get longer. What does the M stand for?
    variants:
      - replace:
          "(x * x).mean": "(x * x).sum"
