difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: projections, title: {en: "Q, K and V", zh: Q、K 和 V}, of: "[x @ wq, x @ wk, x @ wv]", after: q}
  - {name: scores, title: {en: Scaled scores that are not masked, zh: 未被遮住的缩放后分数}, of: "[row[seen] for head in scores for row, seen in zip(head, visible)]", after: masked}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}, of: "[row[seen] for head in weights for row, seen in zip(head, visible)]", after: joined}
  - {name: joined, title: {en: Joined outputs of the heads, zh: 拼接后的各头输出}}
  - {name: "y", title: {en: Output, zh: 输出}}

mistakes:
  - name: heads_take_turns
    hint:
      zh: 只有 1 < G < H 时才出错。H = 4、G = 2 时，哪两个查询头是一组？
      en: You are wrong only when 1 < G < H. With H = 4 and G = 2, which query heads belong together?
    variants:
      - replace:
          "// (heads // groups)": "% groups"
  - name: wrong_scale_dimension
    hint:
      zh: 得分的缩放不对。参与点积的向量有多少维？
      en: Your scores are scaled wrongly. How long are the vectors in each dot product?
    variants:
      - replace:
          "np.sqrt(e)": "np.sqrt(d)"
      - replace:
          "np.sqrt(e)": "np.sqrt(heads * e)"
  - name: no_scale
    hint:
      zh: 注意力权重过于集中。对照公式，看看点积之后还有哪一步。
      en: Your weights are too sharp. See what the formula does after the dot product.
    variants:
      - replace:
          " / np.sqrt(e)": ""
  - name: sees_future
    hint:
      zh: 靠前的位置受到了后面 token 的影响。掩码有几个条件？
      en: Early positions are affected by later tokens. How many conditions does the mask have?
    variants:
      - replace:
          "np.tri(n, dtype=bool)": "np.ones((n, n), dtype=bool)"
  - name: padding_ignored
    hint:
      zh: 有填充时结果不对。输入的第二行用上了吗？
      en: You are wrong when there is padding. Do you use the second line of the input?
    variants:
      - replace:
          " & is_real": ""
  - name: padded_queries_zeroed
    hint:
      zh: 填充位置自己的输出不对。标记限制的是“看”还是“被看”？
      en: The outputs at padding positions are wrong. Does a flag limit seeing, or being seen?
    variants:
      - replace:
          "visible.any(axis=1)": "is_real[0]"
  - name: empty_row_uniform
    hint:
      zh: 看不到任何位置的行不对。所有得分都是同一个很小的数时，softmax 会给出什么？
      en: Rows that see nothing are wrong. What does softmax give when all scores are the same very low number?
    variants:
      - replace:
          "np.zeros((heads, n, n))": "np.full((heads, n, n), 1 / n)"
      - replace:
          "y = joined @ wo": "joined[~seeing] = (v[shared].sum(axis=1) / n).ravel()\ny = [[sum((row * column).tolist()) for column in wo.T] for row in joined]"
  - name: unstable_softmax
    hint:
      zh: 得分很大或很小时计算失败。怎样在不改变权重的前提下避免指数溢出？
      en: Extreme scores break your program. How can you keep the exponentials in range without changing the weights?
    variants:
      - replace:
          " - masked.max(axis=2, keepdims=True)": ""
      - replace:
          "import numpy as np": "import math\nimport numpy as np"
          " - masked.max(axis=2, keepdims=True)": ""
          "weights = np.zeros": "for row in masked.transpose(1, 0, 2).reshape(-1, n):\n    1 / sum(map(math.exp, row))\nweights = np.zeros"
  - name: masked_with_zero
    hint:
      zh: 被遮住的位置仍然分到了权重。你填进去的得分，取指数之后是多少？
      en: Masked positions still get some weight. What is exp of the score that you give them?
    variants:
      - replace:
          "scores, -np.inf)": "scores, 0)"
      - replace:
          "scores, -np.inf)": "scores, 0)"
          "visible.any(axis=1)": "np.full(n, True)"
