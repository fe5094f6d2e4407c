difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: convolved, title: {en: Convolutions, zh: 卷积结果}, of: "linear(layer, flat)"}
  - {name: gate, title: {en: Gate's logits, zh: 门控的 logits}, of: "linear(gate, fine + coarse)"}
  - {name: weights, title: {en: Gate's weights, zh: 门控权重}, of: "[a, b]", after: a}
  - {name: fused, title: {en: Fused features, zh: 融合后的特征}, of: "[a * f + b * c for f, c in zip(fine, coarse, strict=True)]"}
  - {name: logits, title: {en: Classifiers' logits, zh: 分类器的 logits}}

# A variant is a list of edits to the reference, or a whole program.
mistakes:
  - name: l_rows
    hint:
      zh: 每个样本少了一行。数一数：两端都补 0 之后，长度为偶数的窗口能放在多少个位置上？
      en: Each sample is one row short. With zeros on both ends, count the places where a window of even size fits.
    variants:
      - replace: {"range(length + 1)": "range(length)"}
      - replace: {"range(length + 1)": "range(length)", "fused[-1]": "fused[length]"}
      - replace: {"range(length + 1)": "range(1, length + 1)"}

  - name: flipped_kernel
    hint:
      zh: 卷积核似乎被翻转了。Conv1d 和数学课上的卷积不同：检查第 0 个权重乘的是窗口的哪一端。
      en: The kernel seems to be flipped. Conv1d is not the convolution of a maths course, so check which end of the window meets tap 0.
    variants:
      - replace: {"window[tap]": "window[k - 1 - tap]"}

  - name: weight_layout
    hint:
      zh: D = 1 时结果正确，D 更大时卷积权重对错了位置。检查一行权重里，输入通道和窗口位置哪个变化得更快。
      en: Your results are right for D = 1, but the convolution's weights are mixed up for larger D. Within a line, check whether the input channel or the tap changes faster.
    variants:
      - replace: {"for channel in range(width) for tap in range(k)": "for tap in range(k) for channel in range(width)"}

  - name: large_conv_padding
    hint:
      zh: k = 4 的卷积似乎错开了一个位置。检查它的 padding，以及第 0 行的窗口盖住了哪些位置。
      en: The k = 4 convolution seems to be off by one position. Check its padding, and which positions the window of row 0 covers.
    variants:
      - replace: {"t + tap - k // 2": "t + tap - 1"}

  - name: negative_index_wraparound
    hint:
      zh: 每个样本的开头几行混入了序列末尾的值。检查窗口伸出左端时会发生什么：Python 如何理解负数下标？
      en: The first rows of a sample pick up values from its end. Check what happens when the window passes the left edge. What does Python do with a negative index?
    variants:
      - replace: {"0 <= p < length": "p < length"}

  - name: no_bias
    hint:
      zh: 卷积的结果似乎少了一项。检查读入的每一行参数是否都用上了。
      en: Your convolutions seem to lack a term. Check that you use every line of parameters that you read.
    variants:
      - replace: {"linear(layer, flat)": "[dot(row, flat) for row in layer[0]]"}

  - name: gate_weights_swapped
    hint:
      zh: 门控的两个权重似乎用反了。检查 softmax 的第一个结果乘的是哪个分支。
      en: The gate's two weights seem to be exchanged. Check which branch the first result of the softmax multiplies.
    variants:
      - replace: {"a * f + b * c": "b * f + a * c"}

  - name: concat_order_swapped
    hint:
      zh: 门控的输入似乎顺序不对。检查拼接时哪个分支在前。
      en: The gate's input seems to be in the wrong order. Check which branch comes first when you join them.
    variants:
      - replace: {"fine + coarse": "coarse + fine"}

  - name: mean_over_l_plus_1
    hint:
      zh: 模式 2 的粗粒度向量偏小。检查求平均时加了几个向量，又除以了几。
      en: The coarse vector of mode 2 is too small. Check how many vectors go into the mean, and what you divide by.
    variants:
      - replace: {"sum(column) / length": "sum(column) / (length + 1)"}

  - name: action_reads_row_l_minus_1
    hint:
      zh: 只有动作分类的那一行不对。检查融合结果一共有几行，动作分类头读的是哪一行。
      en: Only the action line is wrong. Check how many fused rows there are, and which of them the action head reads.
    variants:
      - replace: {"fused[-1]": "fused[length - 1]"}

  - name: mean_pooling
    hint:
      zh: 只有地点分类的那一行不对。检查你是用哪种池化把多行合成一行的。
      en: Only the location line is wrong. Check which kind of pooling you use to turn the fused rows into one.
    variants:
      - replace: {"max(column)": "sum(column) / len(column)"}

  - name: max_pool_from_zero
    hint:
      zh: 某一列全是负数时，地点分类的结果不对。检查求最大值时用的初始值。
      en: The location line is wrong when a whole column is negative. Check the value that your maximum starts from.
    variants:
      - replace: {"max(column)": "max(0, *column)"}

  - name: tie_to_higher_class
    hint:
      zh: 概率都对，但两个类别打平时你选错了。再读一遍平局的规则，并检查比较符号。
      en: Your probabilities are right, but you pick the wrong class when they are equal. Reread the rule for ties and check your comparison.
    variants:
      - replace: {"logits[1] > logits[0]": "logits[1] >= logits[0]"}

  - name: unstable_softmax
    hint:
      zh: logit 的绝对值很大时，exp 超出了浮点数的范围。检查门控和两个分类头的 softmax 在取指数之前做了什么。
      en: exp leaves the range of a float when logits are far from zero. Check what each softmax, in the gate and in the heads, does before it exponentiates.
    variants:
      # Plain Python raises an exception: in every softmax, the gate's alone, the heads' alone, or a sigmoid.
      - replace: {"logit - top": "logit"}
      - replace:
          "def softmax(logits):": "def softmax(logits, shift=False):"
          "logit - top": "logit - top * shift"
          "show(softmax(logits))": "show(softmax(logits, True))"
      - replace:
          "def softmax(logits):": "def softmax(logits, shift=True):"
          "logit - top": "logit - top * shift"
          "show(softmax(logits))": "show(softmax(logits, False))"
      - replace: {"top = max(logits)": "top = logits[0]"}
      # numpy carries on with nan. The class then depends on whether logits or probabilities are compared.
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "math.exp(logit - top)": "np.exp(logit)"
          "max(column)": "np.max(column)"
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "math.exp(logit - top)": "np.exp(logit)"
          "max(column)": "np.max(column)"
          "1 if logits[1] > logits[0] else 0": "np.argmax(softmax(logits))"
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "math.exp(logit - top)": "np.exp(logit)"
          "max(column)": "np.max(column)"
          "1 if logits[1] > logits[0] else 0": "0 if softmax(logits)[0] >= softmax(logits)[1] else 1"

  - name: no_negative_zero_clamp
    hint:
      zh: 数值都对，但输出里出现了 -0.0000。再读一遍题面对接近 0 的数的要求。
      en: Your numbers are right, but some print as -0.0000. Reread what the statement says about values close to zero.
    variants:
      - replace: {"abs(value) < 0.00005": "False"}

  - name: float32
    hint:
      zh: 结果很接近，但精度不够，像是用单精度算的。检查每个数组、张量和模块的数据类型。
      en: Your results are close but not precise enough, as if computed in single precision. Check the dtype of every array, tensor and module.
    approximate: true
    variants:
      - file: submissions/wrong_answer/float32.py
