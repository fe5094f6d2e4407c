difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: seen, title: {en: Positions that each row sees, zh: 各行能看到的位置}}
  - {name: scores, title: {en: Scaled scores, zh: 缩放后的分数}}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}, of: "[each / total for each in weights]", after: total}
  - {name: output, title: {en: Output, zh: 输出}, of: "[dot(weights, [v[j][c] for j in seen]) / total for c in range(d)]", after: total}

mistakes:
- name: window_too_long
  hint:
    zh: 窗口的边界差了一点。w = 1 且没有 sink 时，一个位置应该看到几个位置？
    en: Your window's edge is slightly off. With w = 1 and no sinks, how many positions are seen?
  variants:
  - replace:
      i - w + 1: i - w
- name: two_sided_window
  hint:
    zh: 结果受到了后面 token 的影响。窗口应该朝哪边延伸？
    en: Later tokens affect your results. Which way does the window extend?
  variants:
  - replace:
      range(start, i + 1): range(start, min(n, i + w))
- name: sinks_counted_twice
  hint:
    zh: 开头几个 token 有时权重偏大。sink 正好在窗口里时会怎样？
    en: The first tokens sometimes weigh too much. What if a sink lies inside the window?
  variants:
  - replace:
      min(g, start): min(g, i + 1)
- name: future_sinks
  hint:
    zh: 最前面几行不对。位置 0 能看到所有的 sink 吗？
    en: Your first rows are wrong. May position 0 see every sink?
  variants:
  - replace:
      range(start, i + 1): range(start, max(g, i + 1))
- name: sinks_ignored
  hint:
    zh: 窗口离开序列开头之后，结果就不对了。g 用上了吗？
    en: You go wrong once the window leaves the start of the sequence. Do you use g?
  variants:
  - replace:
      '*range(min(g, start)), *range': '*range'
- name: no_scale
  hint:
    zh: d = 1 时正确，维数更高时权重过于集中。再看一遍得分的公式。
    en: You are right for d = 1, but otherwise the weights are too sharp. Reread the formula for a score.
  variants:
  - replace:
      ) / math.sqrt(d): )
- name: unstable_softmax
  hint:
    zh: 得分很大或很小时计算失败。怎样在不改变权重的前提下避免指数溢出？
    en: Extreme scores break your program. How can you keep the exponentials in range without changing the weights?
  variants:
  - replace:
      score - top: score
- name: masked_with_zero
  hint:
    zh: 看不到的位置仍然分到了权重。你给它们的得分，取指数之后是多少？
    en: Positions that should be hidden still get some weight. What is exp of the score that you give them?
  variants:
    - replace:
        "    top = max": "    hidden = [j for j in range(n) if j not in seen]\n    seen, scores = seen + hidden, scores + [0] * len(hidden)\n    top = max"
