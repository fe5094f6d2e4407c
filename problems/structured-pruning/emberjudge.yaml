difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: importance, title: {en: Each unit's importance, zh: 各神经元的重要性}}
  - {name: kept, title: {en: Kept units, zh: 保留的神经元}}
  - {name: hidden, title: {en: Their values before ReLU, zh: 它们在 ReLU 之前的值}, of: list(hidden.values()), after: hidden}
  - {name: output, title: {en: Output, zh: 输出}, of: "[sum(row[j] * max(hidden[j], 0) for j in kept) for row in b]", after: hidden}

mistakes:
- name: signed_sum
  hint:
    zh: 有负权重时删错了神经元。很大的负权重重要吗？
    en: With negative weights you remove the wrong neurons. Is a large negative weight important?
  variants:
  - replace:
      abs(weight): weight
- name: l2_norm
  hint:
    zh: 你偏向保留有单个大权重的神经元。题目用的是哪种范数？
    en: You favour neurons with a single large weight. Which norm does the statement use?
  variants:
  - replace:
      abs(weight): weight * weight
- name: tie_removes_higher
  hint:
    zh: 重要性相同时删错了神经元。编号小的是先删，还是先留？
    en: You remove the wrong one of equal neurons. Is the lower number the first to go, or to stay?
  variants:
  - replace:
      (importance[j], j): (importance[j], -j)
- name: count_not_floored
  hint:
    zh: 有时多删了一个神经元。个数不是整数时该怎么办？
    en: You sometimes remove one neuron too many. What if the count is not whole?
  variants:
  - replace:
      h * percent // 100: round(h * percent / 100)
  - replace:
      h * percent // 100: (h * percent + 50) // 100
  - replace:
      h * percent // 100: (h * percent + 99) // 100
- name: float_count
  hint:
    zh: 个别比例下少删了一个神经元。试试打印 50 * 0.58。
    en: At rare percentages you remove one neuron too few. Try printing 50 * 0.58.
  variants:
  - replace:
      h * percent // 100: int(h * (percent / 100))
- name: columns_not_removed
  hint:
    zh: 保留的神经元对了，输出却不对。剪枝后，它们各自该乘 B 的哪一列？
    en: You keep the right neurons, but the outputs are wrong. Which column of B belongs to each?
  variants:
  - replace:
      row[j] *: row[kept.index(j)] *
- name: no_relu
  hint:
    zh: 隐藏层出现负数时输出不对。两层之间还有什么？
    en: You are wrong when a hidden value is negative. What stands between the layers?
  variants:
  - replace:
      max(hidden[j], 0): hidden[j]
- name: unstable_sort
  hint:
    zh: 很多神经元重要性相同时，你剪错了。你用的排序是稳定的吗？
    en: You remove the wrong neurons when many are equally important. Is the sort that you use stable?
  variants:
    - replace:
        "n, d, h, c, percent =": "import numpy as np\n\nn, d, h, c, percent ="
        "sorted(range(h), key=lambda j: (importance[j], j))": "np.argsort(importance).tolist()"
