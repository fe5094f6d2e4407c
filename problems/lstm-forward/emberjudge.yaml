difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: sums, title: {en: "Sums for i, f, g and o", zh: i、f、g、o 的加权和}, of: "[i, f, g, o]", after: i}
  - {name: gates, title: {en: The same after their activations, zh: 激活后的 i、f、g、o}, of: "[input_gate, forget_gate, candidate, output_gate]", after: candidate}
  - {name: cell, title: {en: Cell state, zh: 细胞状态}, of: forget_gate * c + input_gate * candidate}
  - {name: hidden, title: {en: Hidden state, zh: 隐藏状态}, of: output_gate * np.tanh(c)}

mistakes:
  - name: block_order
    hint:
      zh: 有两段的作用被对调了。对照题面检查四段的顺序。
      en: Two blocks have swapped roles. Check their order against the statement.
    variants:
      - replace:
          "i, f, g, o =": "i, f, o, g ="
      - replace:
          "i, f, g, o =": "f, i, g, o ="
  - name: interleaved_gates
    hint:
      zh: 只有一个单元时正确。同一个单元的四个值在 z 中是相邻的吗？
      en: You are right with one unit only. Are a unit's four values next to each other in z?
    variants:
      - replace:
          "z.reshape(4, m)": "z.reshape(m, 4).T"
  - name: hidden_overwritten
    hint:
      zh: 第一个单元起初是对的，后面的却不对。它们读到的是哪一步的隐藏状态？
      en: The first unit starts right, but the later ones do not. Which step's hidden state do they read?
    variants:
      - replace:
          "    z = w @ x + u @ h + b\n": "    z = np.zeros(4 * m)\n    for j in range(m):\n        z[j::m] = i, f, g, o = (w @ x + u @ h + b)[j::m]\n        h[j] = sigmoid(o) * np.tanh(sigmoid(f) * c[j] + sigmoid(i) * np.tanh(g))\n"
  - name: stale_cell
    hint:
      zh: 隐藏状态似乎慢了一步。它应该由哪一步的细胞状态算出？
      en: Your hidden state seems to lag. Which step's cell state should it come from?
    variants:
      - replace:
          "    c = forget_gate": "    old = c\n    c = forget_gate"
          "np.tanh(c)": "np.tanh(old)"
  - name: no_output_tanh
    hint:
      zh: 隐藏状态的绝对值偏大。细胞状态经过输出门之前还要做什么？
      en: Your hidden states are too large. What happens to the cell state before the output gate?
    variants:
      - replace:
          "np.tanh(c)": "c"
  - name: sigmoid_candidate
    hint:
      zh: 写入细胞状态的值从来不是负数。四段用的是同一个激活函数吗？
      en: What you write to the cell is never negative. Do all four blocks use the same activation?
    variants:
      - replace:
          "np.tanh(g)": "sigmoid(g)"
  - name: zero_initial_state
    hint:
      zh: 只有初始状态为 0 时才正确。读入的两个状态用上了吗？
      en: You are right only when the initial states are 0. Do you use the ones that you read?
    variants:
      - replace:
          "for x in": "h = c = np.zeros(m)\nfor x in"
  - name: rounded_state
    hint:
      zh: 只有末几位不对。传到下一步的状态还保留着全部精度吗？
      en: Only the last digits are wrong. Do the states that go on to the next step keep their full precision?
    variants:
      - replace:
          "h = output_gate * np.tanh(c)": "h = (output_gate * np.tanh(c)).round(4)"
      - replace:
          "h = output_gate * np.tanh(c)": "h, c = (output_gate * np.tanh(c)).round(4), c.round(4)"
      - replace:
          "c = forget_gate * c + input_gate * candidate": "c = (forget_gate * c + input_gate * candidate).round(4)"
          "h = output_gate * np.tanh(c)": "h = (output_gate * np.tanh(c)).round(4)"
