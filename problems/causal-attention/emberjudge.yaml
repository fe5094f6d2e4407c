difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: products, title: {en: Dot products, zh: 点积}, of: "[dot(q[i], k[j]) for j in visible]", after: scores}
  - {name: scores, title: {en: Scaled scores, zh: 缩放后的分数}}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}}
  - {name: output, title: {en: Output, zh: 输出}, of: "[dot(weights, [v[j][c] for j in visible]) for c in range(d)]"}

# A variant is a list of edits to the reference, or a whole program. Where plain Python raises an
# exception, numpy carries on with nan, so such mistakes have a variant for each.
mistakes:
  - name: reversed_mask
    hint:
      zh: 掩码的方向似乎反了。检查第 i 行用到的是它前面的位置，还是后面的位置。
      en: The mask seems to face the wrong way. Check whether row i uses the positions before it or those after it.
    variants:
      - replace: {"range(i + 1)": "range(i, n)"}
      # The whole lower triangle is hidden, which leaves the last row nothing to see.
      - replace:
          "range(i + 1)": "range(i + 1, n)"
          "max(scores)": "max(scores, default=0)"
          "for j in visible]) for c": "for j in visible]) if visible else math.nan for c"

  - name: no_mask
    hint:
      zh: 每一行似乎都看到了整个序列。想一想第 0 行可以用到哪些位置，它的输出应该是什么。
      en: Every row seems to see the whole sequence. Which positions may row 0 use, and what must its output be?
    variants:
      - replace: {"range(i + 1)": "range(n)"}

  - name: strict_past
    hint:
      zh: 每一行似乎都少看了一个位置。检查掩码的边界：一个位置能不能看到它自己？
      en: Each row seems to see one position too few. Check the edge of the mask. May a position attend to itself?
    variants:
      # Row 0 sees nothing, so it crashes, is zero, is nan, or is patched to V[0].
      - replace: {"range(i + 1)": "range(i)"}
      - replace:
          "range(i + 1)": "range(i)"
          "max(scores)": "max(scores, default=0)"
      - replace:
          "range(i + 1)": "range(i)"
          "max(scores)": "max(scores, default=0)"
          "for j in visible]) for c": "for j in visible]) if visible else math.nan for c"
      - replace: {"range(i + 1)": "range(max(i, 1))"}

  - name: additive_mask_1e4
    hint:
      zh: 分数很大时，未来的位置漏了进来。算一算数据范围内的分数能有多大，再和你用作掩码的常数比一比。
      en: Future positions leak in when scores are large. Work out how large a score can get, and compare it with the constant you mask with.
    variants:
      - replace:
          "range(i + 1)": "range(n)"
          "math.sqrt(d) for": "math.sqrt(d) - (1e4 if j > i else 0) for"
      - replace:
          "range(i + 1)": "range(n)"
          "math.sqrt(d) for": "math.sqrt(d) if j <= i else -1e4 for"

  - name: zero_mask
    hint:
      zh: 被遮住的位置似乎仍然分到了权重。算一算：你填进去的那个分数，取指数之后是多少？
      en: Masked positions seem to get some weight all the same. What is exp of the score that you give them?
    variants:
      - replace:
          "range(i + 1)": "range(n)"
          "math.sqrt(d) for": "math.sqrt(d) if j <= i else 0.0 for"

  - name: mask_after_softmax
    hint:
      zh: 除了最后一行，每一行的权重之和似乎都小于 1。检查掩码和 softmax 的先后顺序。
      en: Except in the last row, your weights seem to add up to less than 1. Check the order of the mask and the softmax.
    variants:
      - replace:
          "range(i + 1)": "range(n)"
          "e / total for e in exps": "e / total * (j <= i) for j, e in enumerate(exps)"

  - name: no_max_subtraction
    hint:
      zh: 分数的绝对值很大时，exp 超出了浮点数的范围。检查 softmax 在取指数之前做了什么。
      en: exp leaves the range of a float when scores are far from zero. Check what your softmax does before it exponentiates.
    variants:
      - replace: {"score - top": "score"}
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "math.exp(score - top)": "np.exp(score)"
      # Masking by multiplication after exp: a future inf times 0 is nan.
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "range(i + 1)": "range(n)"
          "math.exp(score - top) for score in scores": "np.exp(scores[j]) * (j <= i) for j in visible"

  - name: max_includes_future
    hint:
      zh: 未来位置的分数很大时，你的权重全部下溢成了 0。检查最大值是在哪些位置上取的。
      en: When a future position scores very high, all your weights underflow to 0. Check which positions your maximum ranges over.
    variants:
      - replace: {"max(scores)": "max(dot(q[i], key) for key in k) / math.sqrt(d)"}
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "max(scores)": "max(dot(q[i], key) for key in k) / math.sqrt(d)"
          "math.exp(": "np.exp("

  - name: max_from_zero
    hint:
      zh: 一行的分数全是很小的负数时，你的程序会出错。检查求最大值时用的初始值。
      en: Your program fails when all the scores of a row are far below zero. Check the value that your maximum starts from.
    variants:
      - replace: {"max(scores)": "max(0, *scores)"}
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "max(scores)": "max(0, *scores)"
          "math.exp(": "np.exp("

  - name: no_sqrt_d
    hint:
      zh: d = 1 时结果正确，d 更大时权重过于集中。对照题面，检查点积之后还有哪一步。
      en: Your results are right for d = 1, but the weights are too sharp for larger d. Check what should follow the dot product.
    variants:
      - replace: {" / math.sqrt(d)": ""}

  - name: divide_by_d
    hint:
      zh: d = 1 时结果正确，d 更大时权重过于平均。检查点积除以的是什么。
      en: Your results are right for d = 1, but the weights are too flat for larger d. Check what you divide the dot product by.
    variants:
      - replace: {"math.sqrt(d)": "d"}

  - name: divide_by_sqrt_n
    hint:
      zh: 你的缩放因子似乎随序列的长度而变。检查根号下应该是矩阵的哪一个维度。
      en: Your scaling seems to depend on the length of the sequence. Check which dimension belongs under the root.
    variants:
      - replace: {"math.sqrt(d)": "math.sqrt(n)"}
      - replace: {"math.sqrt(d)": "math.sqrt(i + 1)"}

  - name: qk_swapped
    hint:
      zh: Q 和 K 的角色似乎对调了。检查读入的顺序，以及下标 i 和 j 各自属于哪个矩阵。
      en: Q and K seem to have changed places. Check the order in which you read them, and which one i and j each index.
    variants:
      - replace: {"dot(q[i], k[j])": "dot(k[i], q[j])"}

  - name: no_negative_zero_clamp
    hint:
      zh: 数值都对，但输出里出现了 -0.0000。再读一遍题面对接近 0 的数的要求。
      en: Your numbers are right, but some print as -0.0000. Reread what the statement says about values close to zero.
    variants:
      - replace: {"abs(value) < 0.00005": "False"}

  - name: clamp_too_wide
    hint:
      zh: 一些很小但不该是 0 的数被输出成了 0.0000。数一数你的阈值里有几个 0。
      en: Some small values print as 0.0000 when they should not. Compare your threshold with the statement's, digit by digit.
    variants:
      - replace: {"0.00005": "0.0001"}
      - replace: {"0.00005": "0.0005"}

  - name: float32
    hint:
      zh: 结果很接近，但精度不够，像是用单精度算的。检查每个数组或张量的数据类型。
      en: Your results are close but not precise enough, as if computed in single precision. Check the dtype of every array or tensor.
    approximate: true
    variants:
      - file: submissions/wrong_answer/float32.py
