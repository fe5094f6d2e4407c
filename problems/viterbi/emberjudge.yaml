difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: scores, title: {en: Best log-probabilities after each symbol, zh: 每个符号之后的最大对数概率}}
  - {name: best, title: {en: Log-probability of the best path, zh: 最优路径的对数概率}}
  - {name: path, title: {en: Best path, zh: 最优路径}}

mistakes:
  - name: best_state_at_each_step
    hint:
      zh: "概率是对的，路径不对。每一步领先的状态，连起来一定是最优路径吗？"
      en: "The probability is right, but not the path. Do the states that lead at each step always form the best path?"
    variants:
      - replace: {"pointers.append(sources)": "pointers.append([leader] * n)", "    following, sources = [], []": "    following, sources, leader = [], [], scores.index(max(scores))"}

  - name: greedy_path
    hint:
      zh: "你的路径不总是最优。暂时落后的状态，以后还可能反超吗？"
      en: "Your path is not always the best. Can a state that is behind now still win later?"
    variants:
      - replace: {"ways.index(max(ways))": "scores.index(max(scores))"}

  - name: transitions_transposed
    hint:
      zh: "从第二个符号起就不对了。A 的行表示转移的起点还是终点？"
      en: "You go wrong from the second symbol on. Is a row of A where a step starts, or where it ends?"
    variants:
      - replace: {"transition[i][j]": "transition[j][i]"}

  - name: first_step_incomplete
    hint:
      zh: "你的概率偏大。T = 1 时，P 是哪几项的乘积？"
      en: "Your probability is too large. Which factors make up P when T = 1?"
    variants:
      - replace: {"initial[j] + emission[j][first]": "initial[j]"}
      - replace: {"initial[j] + emission[j][first]": "emission[j][first]"}

  - name: sums_over_paths
    hint:
      zh: "你的概率偏大。要求的是一条路径的概率，还是所有路径的？"
      en: "Your probability is too large. Is it that of one path, or of all of them?"
    variants:
      - replace: {"following.append(ways[source] + ": "following.append(ways[source] + (math.log(sum(math.exp(way - max(ways)) for way in ways)) if max(ways) > -math.inf else 0) + "}

  - name: product_underflows
    hint:
      zh: "只有很长的序列出错。几百个概率连乘，浮点数会得到什么？"
      en: "Only long sequences fail. What does a float make of the product of hundreds of probabilities?"
    variants:
      - replace: {"if best == -math.inf:": "if math.exp(best) == 0:"}

  - name: logarithm_of_zero
    hint:
      zh: "有的概率是 0。对它取对数会发生什么？"
      en: "Some probabilities are 0. What happens when you take their logarithm?"
    variants:
      - replace: {"math.log(p) if p > 0 else -math.inf": "math.log(p)"}
      - replace: {"else -math.inf": "else 0.0"}

  - name: impossible_path_printed
    hint:
      zh: "你输出了一条概率为 0 的路径。你的程序分得清“很小”和“不可能”吗？"
      en: "You print a path whose probability is 0. Does your program tell unlikely from impossible?"
    variants:
      - replace: {"if best == -math.inf:": "if False:"}
      - replace: {"else -math.inf": "else math.log(1e-300)"}
      - replace: {"else -math.inf": "else math.log(1e-12)"}

  - name: path_backwards
    hint:
      zh: "概率是对的。回溯时，你最先得到的是哪一步的状态？"
      en: "The probability is right. Which step's state do you find first when you trace back?"
    variants:
      - replace: {"backwards[::-1]": "backwards"}
      - replace: {"reversed(pointers)": "pointers"}

  - name: wrong_base
    hint:
      zh: "路径是对的，对数总差一个固定的倍数。它的底是多少？"
      en: "The path is right, and the logarithm is always off by the same factor. What is its base?"
    variants:
      - replace: {"math.log(p)": "math.log10(p)"}
      - replace: {"math.log(p)": "math.log2(p)"}
