difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: in_order, title: {en: Cost from left to right, zh: 从左到右相乘的代价}}
  - {name: cheapest, title: {en: "Least cost of each part, shortest parts first", zh: 各区间的最小代价（由短到长）}}
  - {name: least, title: {en: Least cost of the whole chain, zh: 整串矩阵的最小代价}}

mistakes:
  - name: in_order_uses_own_rows
    hint:
      zh: "只有第一行不对。前几个矩阵的乘积有多少行？"
      en: "Only the first line is wrong. How many rows does the product of the first few matrices have?"
    variants:
      - replace: {"d[0] * d[i] * d[i + 1]": "d[i - 1] * d[i] * d[i + 1]"}

  - name: wrong_sizes_in_product
    hint:
      zh: "最小代价不对。写出左、右两部分各自的形状，再对照你用的下标。"
      en: "The least cost is wrong. Write down the shapes of the left and right parts, and compare your indices."
    variants:
      - replace: {"d[i] * d[k] * d[j]": "d[i] * d[k - 1] * d[j]"}
      - replace: {"d[i] * d[k] * d[j]": "d[i] * d[k - 1] * d[j - 1]"}
      - replace: {"d[i] * d[k] * d[j]": "d[i + 1] * d[k] * d[j]"}

  - name: table_filled_by_rows
    hint:
      zh: "你的最小代价小得不可能。用到表中的一项时，它已经算好了吗？"
      en: "Your least cost is impossibly small. Is each entry of your table worked out before it is used?"
    variants:
      - replace:
          "for length in range(2, n + 1):\n    for i in range(n - length + 1):": "for i in range(n):\n    for length in range(2, n - i + 1):"

  - name: greedy_split
    hint:
      zh: "你的顺序不总是最优。最后一次乘法最便宜，总代价就一定最小吗？"
      en: "Your order is not always the cheapest. Does the cheapest last product always give the least total?"
    variants:
      - replace: {"min(options)": "options[d[i + 1 : j].index(min(d[i + 1 : j]))]"}

  - name: splits_only_at_ends
    hint:
      zh: "你漏掉了一些加括号方式。左、右两部分可以都不止一个矩阵吗？"
      en: "You overlook some bracketings. Can both parts have more than one matrix?"
    variants:
      - replace: {"min(options)": "min(options[0], options[-1])"}

  - name: tie_to_last_split
    hint:
      zh: "代价是对的。几种分法并列时，应当取哪一种？"
      en: "The costs are right. Which split wins when several tie?"
    variants:
      - replace: {"i + 1 + options.index(cheapest)": "j - 1 - options[::-1].index(cheapest)"}

  - name: infinity_too_small
    hint:
      zh: "矩阵很大时你的答案不对。求最小值时的初值够大吗？"
      en: "You go wrong on large matrices. Is the value from which you start a minimum large enough?"
    variants:
      - replace: {"cost[i][j] = cheapest": "cost[i][j] = min(cheapest, 10**9)"}
      - replace:
          "cost[i][j] = cheapest": "cost[i][j] = min(cheapest, 10**9)"
          "options.index(cheapest)": "(options.index(cheapest) if cheapest < 10**9 else 0)"
      - replace: {"cost[i][j] = cheapest": "cost[i][j] = min(cheapest, 2**31 - 1)"}
      - replace:
          "cost[i][j] = cheapest": "cost[i][j] = min(cheapest, 10**9)"
          "i + 1 + options.index(cheapest)": "i + 1 + options.index(cheapest) if cheapest < 10**9 else 1"
          "split[i, j]\n": "split.get((i, j), 1)\n"

  - name: costs_in_floats
    hint:
      zh: "很大的代价只有末尾几位不对。你的表里存的是什么类型？"
      en: "Only the last digits of a large cost are wrong. What type does your table hold?"
    variants:
      - replace: {"[[0] * (n + 1)": "[[0.0] * (n + 1)", "print(least)": "print(int(least))"}

  - name: counts_additions
    hint:
      zh: "你的代价都是正确值的两倍。题目数的是哪种运算？"
      en: "Your costs are twice the right ones. Which operations does the task count?"
    variants:
      - replace: {"print(in_order)\nprint(least)": "print(2 * in_order)\nprint(2 * least)"}

  - name: bracketing_miswritten
    hint:
      zh: "顺序是对的，写法不对。对照样例检查矩阵的编号和最外层的括号。"
      en: "The order is right, but not how it is written. Compare your numbering and outermost brackets with the sample's."
    variants:
      - replace: {"A{j}": "A{i}"}
      - replace: {"print(bracketing(0, n))": "print(bracketing(0, n)[1:-1] if n > 1 else 'A1')"}
