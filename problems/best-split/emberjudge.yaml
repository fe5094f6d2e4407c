difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: parent, title: {en: Gini impurity before the split, zh: 划分前的基尼系数}}
  - {name: sides, title: {en: Gini impurity of the two sides, zh: 两侧的基尼系数}, of: "[gini(left), gini(right)]", after: gain}
  - {name: gain, title: {en: Gain of each split, zh: 各划分的增益}}

mistakes:
  - name: unweighted_children
    hint:
      zh: "增益不对。左右两侧大小不同时，它们的分量一样吗？"
      en: "Your gain is off. Do two sides of different sizes count equally?"
    variants:
      - replace:
          "(len(left) * gini(left) + len(right) * gini(right)) / n": "(gini(left) + gini(right)) / 2"

  - name: entropy_for_gini
    hint:
      zh: "你用的不纯度不是题面里的那一种。两类各半时，它应当是多少？"
      en: "Your impurity is not the statement's. What should it be for two equal classes?"
    variants:
      - replace:
          "n, d, least =": "import math\nn, d, least ="
          "1 - sum(p * p for": "-sum(p * math.log2(p) for"

  - name: threshold_is_a_value
    hint:
      zh: "样本分得对，阈值不对。候选阈值应当在什么位置？"
      en: "You divide the samples rightly, but the threshold is wrong. Where do candidates lie?"
    variants:
      - replace:
          "(values[i] + values[i + 1]) / 2": "values[i]"

  - name: tie_to_last_split
    hint:
      zh: "几个划分的增益相同时，你留下了哪一个？"
      en: "When several splits gain the same, which do you keep?"
    variants:
      - replace:
          "gain > best_gain + 1e-9": "gain > max(best_gain - 1e-9, 1e-9)"

  - name: ignores_least_size
    hint:
      zh: "数一数你的划分两侧各有几个样本，再看看第一行输入。"
      en: "Count the samples on each side of your split, then look at the first line of input."
    variants:
      - replace:
          "< least:": "< 1:"

  - name: accepts_zero_gain
    hint:
      zh: "划分之后不纯度一点也没降低时，应当输出什么？"
      en: "What should you print when no split lowers the impurity at all?"
    variants:
      - replace:
          "= 0, \"-1\"": "= -1, \"-1\""

  - name: no_tolerance
    hint:
      zh: 两个增益本应相等时，你选错了划分。浮点数算出的它们还相等吗？
      en: You choose the wrong split when two gains should be equal. Are they still equal in floating point?
    variants:
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - (len(left) * gini(left) + len(right) * gini(right)) / n"
          "1 - sum(p * p for p in shares)": "1 - sum(p * p for p in shares)"
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - (len(left) * gini(left) + len(right) * gini(right)) / n"
          "1 - sum(p * p for p in shares)": "1 - sum(labels.count(c) ** 2 for c in set(labels)) / len(labels) ** 2"
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - len(left) / n * gini(left) - len(right) / n * gini(right)"
          "1 - sum(p * p for p in shares)": "1 - sum(p * p for p in shares)"
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - len(left) / n * gini(left) - len(right) / n * gini(right)"
          "1 - sum(p * p for p in shares)": "1 - sum(labels.count(c) ** 2 for c in set(labels)) / len(labels) ** 2"
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - (len(left) / n * gini(left) + len(right) / n * gini(right))"
          "1 - sum(p * p for p in shares)": "1 - sum(p * p for p in shares)"
      - replace:
          " + 1e-9": ""
          "parent - (len(left) * gini(left) + len(right) * gini(right)) / n": "parent - (len(left) / n * gini(left) + len(right) / n * gini(right))"
          "1 - sum(p * p for p in shares)": "1 - sum(labels.count(c) ** 2 for c in set(labels)) / len(labels) ** 2"

  - name: two_classes_only
    hint:
      zh: 只有标签是 0 和 1 时你才是对的。类别最多有几个？
      en: You are right only when the labels are 0 and 1. How many classes can there be?
    variants:
      - replace:
          "in set(labels)": "in (0, 1)"
      - replace:
          "1 - sum(p * p for p in shares)": "2 * sum(labels) / len(labels) * (1 - sum(labels) / len(labels))"

  - name: splits_equal_values
    hint:
      zh: 特征值有重复时结果不对。取值相同的样本能被分到两边吗？
      en: You are wrong when a feature repeats a value. Can a threshold part samples whose values are equal?
    variants:
      - replace:
          "values = sorted({row[feature] for row in rows})": "ordered = sorted(rows, key=lambda row: row[feature])\n    values = [row[feature] for row in ordered]"
          "rows if row[feature] <= threshold": "ordered[: i + 1]"
          "rows if row[feature] > threshold": "ordered[i + 1 :]"
