difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: options, title: {en: "TP, FP and leaves of each pruning", zh: 各剪枝方案的 TP、FP 和叶子数}, of: "[[tp, fp, leaves]]", after: score}
  - {name: score, title: {en: F1 of each pruning, zh: 各剪枝方案的 F1}}

mistakes:
  - name: greedy_by_subtree_f1
    hint:
      zh: "你似乎在每个节点只留下 F1 最高的方案。子树各自最优，合起来一定最优吗？"
      en: "You seem to keep only the best F1 at each node. Must the best parts make the best whole?"
    variants:
      - replace:
          "= cost\n    return table": "= cost\n    tp = max(table, key=lambda tp: (f1(tp, table[tp][0], rows), -table[tp][1]))\n    return {tp: table[tp]}"
          "cost < table[tp]": "(tp and cost < table[tp])"

  - name: greedy_by_accuracy
    hint:
      zh: "你剪出的树错得最少，但 F1 未必最高。多找回一个正样本，值得多几次误报？"
      en: "Your tree makes the fewest errors, but its F1 need not be best. How many false alarms is one more positive worth?"
    variants:
      - replace:
          "= cost\n    return table": "= cost\n    tp = max(table, key=lambda tp: (tp - table[tp][0], -table[tp][1]))\n    return {tp: table[tp]}"
      - replace:
          "= cost\n    return table": "= cost\n    tp = max(table, key=lambda tp: (tp - table[tp][0], -table[tp][1]))\n    return {tp: table[tp]}"
          "= 0.0, 1": "= -1.0, 1"

  - name: equal_goes_right
    hint:
      zh: "特征恰好等于阈值的样本，走向了哪一边？"
      en: "Which way does a sample go when its feature equals the threshold?"
    variants:
      - replace:
          "<= threshold": "< threshold"
          "> threshold": ">= threshold"

  - name: relabels_by_majority
    hint:
      zh: "节点成为叶子之后，它的标签是从哪里来的？"
      en: "Where does a node's label come from once it is a leaf?"
    variants:
      - replace:
          "    table = {positives": "    label = 2 * positives > len(rows) if left else label\n    table = {positives"

  - name: root_never_pruned
    hint:
      zh: "你漏掉了一种方案。最小的树有几个叶子？"
      en: "You miss one way to prune. How many leaves has the smallest tree?"
    variants:
      - replace:
          "    lefts = options": "    if node == 1:\n        table = {}\n    lefts = options"
          "= 0.0, 1": "= 0.0, min(n, 2)"

  - name: zero_f1_keeps_leaves
    hint:
      zh: "F1 为 0 时你的叶子数偏多。这时哪些方案是并列的？"
      en: "You keep too many leaves when F1 is 0. Which trees tie then?"
    variants:
      - replace:
          "= 0.0, 1": "= -1.0, 1"

  - name: features_from_zero
    hint:
      zh: "样本走错了分支。特征是从几开始编号的？"
      en: "Samples take the wrong branches. Where do the features' numbers start?"
    variants:
      - replace:
          "row[feature - 1] <=": "row[feature] <="
          "row[feature - 1] >": "row[feature] >"

  - name: greedy_by_overall_f1
    hint:
      zh: "你似乎是逐个节点试剪，整体 F1 不下降就剪。别处剪过之后，先前的取舍还是最好的吗？"
      en: "You seem to try each node in turn, and prune if the overall F1 does not fall. Is an early choice still best after later ones?"
    variants:
      - file: submissions/wrong_answer/greedy_by_overall_f1.py
