difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: sizes, title: {en: Memory of each layer at each width, zh: 各层在各位宽下的显存}}
  - {name: least_error, title: {en: Least total error, zh: 最小的总误差}}
  - {name: memory, title: {en: Total memory, zh: 总显存}}
  - {name: plan, title: {en: Width of each layer, zh: 各层的位宽}, of: plan(memory)}

mistakes:
  - name: memory_rounded_down
    hint:
      zh: "你算出的显存偏小。一层需要 1.5 MB 时，它占多少？"
      en: "Your layers take too little memory. How much does one take that needs 1.5 MB?"
    variants:
      - replace: {"(layer[0] * width + 7) // 8": "layer[0] * width // 8"}
      - replace: {"(layer[0] * width + 7) // 8": "round(layer[0] * width / 8)"}

  - name: whole_memory_rounded_up
    hint:
      zh: "你算出的显存有时偏大。一层恰好需要 2 MB 时，它占多少？"
      en: "Some of your layers take too much memory. How much does one take that needs exactly 2 MB?"
    variants:
      - replace: {"(layer[0] * width + 7) // 8": "layer[0] * width // 8 + 1"}

  - name: only_total_rounded
    hint:
      zh: "你的方案有时其实放不下。取整应当在求和之前还是之后？"
      en: "Your plan does not always really fit. Does the rounding come before the sum, or after it?"
    variants:
      - replace:
          "(layer[0] * width + 7) // 8": "layer[0] * width"
          "total <= budget": "total <= 8 * budget"
          "print(least_error, memory)": "print(least_error, (memory + 7) // 8)"

  - name: budget_excluded
    hint:
      zh: "恰好用完预算的方案可行吗？"
      en: "May a plan use the whole budget?"
    variants:
      - replace: {"total <= budget": "total < budget"}

  - name: budget_must_be_filled
    hint:
      zh: "你漏掉了一些可行的方案。显存一定要用完吗？"
      en: "You overlook some plans that fit. Must all the memory be used?"
    variants:
      - replace: {"if least[0]:": "least[0] = {used: error for used, error in least[0].items() if used == budget}\nif least[0]:"}

  - name: layer_left_out
    hint:
      zh: "你的总误差小得不可能。每一层都选了一种位宽吗？"
      en: "Your total error is impossibly small. Does every layer get a width?"
    variants:
      - replace:
          "errors = [layer[1:] for layer in layers]": "errors = [[*layer[1:], 0] for layer in layers]\nsizes, widths, k = [[*row, 0] for row in sizes], [*widths, 0], k + 1"

  - name: greedy_upgrades
    hint:
      zh: "你的方案放得下，但不总是最优。眼下最划算的一步，会不会挡住更好的组合？"
      en: "Your plan fits, but is not always the best. Can the best bargain now shut out a better combination?"
    variants:
      - replace:
          "if least[0]:": |-
            if least[0]:
                at = [0] * n
                while True:
                    memory = sum(sizes[i][at[i]] for i in range(n))
                    moves = [
                        ((errors[i][at[i]] - errors[i][j]) / max(sizes[i][j] - sizes[i][at[i]], 1e-9), i, j)
                        for i in range(n)
                        for j in range(at[i] + 1, k)
                        if errors[i][j] < errors[i][at[i]] and memory + sizes[i][j] - sizes[i][at[i]] <= budget
                    ]
                    if not moves:
                        break
                    _, i, at[i] = max(moves, key=lambda move: move[0])
                print(sum(errors[i][at[i]] for i in range(n)), memory)
                print(*(widths[j] for j in at))
            elif False:

  - name: tie_ignores_memory
    hint:
      zh: "总误差是对的。误差相同的几种方案，接下来该比较什么？"
      en: "The total error is right. What is compared next, among plans with the same error?"
    variants:
      - replace: {"min(used for used in least[0] if least[0][used] == least_error)": "min((used for used in least[0] if least[0][used] == least_error), key=plan)"}
      - replace: {"memory = min(used": "memory = max(used"}

  - name: tie_in_wrong_order
    hint:
      zh: "第一行是对的。误差和显存都相同时，应当先让哪一层的位宽尽量小？"
      en: "The first line is right. When error and memory both tie, which layer's width should be small first?"
    variants:
      - replace:
          "for _ in range(n)]\nsizes": "for _ in range(n)][::-1]\nsizes"
          "return chosen": "return chosen[::-1]"
      - replace: {"keeps_best.index(True)": "k - 1 - keeps_best[::-1].index(True)"}

  - name: prints_positions
    hint:
      zh: "第一行是对的。第二行的每个数应当表示什么？"
      en: "The first line is right. What should each number on the second line mean?"
    variants:
      - replace: {"append(widths[j])": "append(j)"}
      - replace: {"append(widths[j])": "append(j + 1)"}

  - name: no_plan_unchecked
    hint:
      zh: "连最省显存的方案也放不下时，应当输出什么？"
      en: "What should you print when even the smallest plan does not fit?"
    variants:
      - replace: {"if least[0]:": "if True:"}
      - replace: {"print(-1)": "print(sum(row[0] for row in errors), sum(row[0] for row in sizes))\n    print(*[widths[0]] * n)"}
