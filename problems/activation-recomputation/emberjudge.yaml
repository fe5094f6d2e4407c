difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: extra_time, title: {en: Least extra time, zh: 最小的额外耗时}}
  - {name: plan, title: {en: Kept layers, zh: 各层是否保留}, of: best_plan()}
  - {name: peak, title: {en: Peak, zh: 峰值}}

mistakes:
  - name: dropped_layers_are_free
    hint:
      zh: "你的方案有时超出显存。被丢弃的激活值重新算出来之后，放在哪里？"
      en: "Your plan does not always fit. Where does a dropped activation go once it is computed again?"
    variants:
      - replace: {"if held + run > budget:": "if False:"}
      - replace: {"if held + run > budget:": "if False:", "append(held + run)": "append(held)"}

  - name: one_dropped_layer_at_a_time
    hint:
      zh: "连续丢弃好几层时，你算出的显存偏小。其中有几层同时在显存里？"
      en: "You count too little memory where several layers in a row are dropped. How many of them are held at once?"
    variants:
      - replace: {"run += sizes[keep]": "run = sizes[keep]", "(held, run + sizes[i])": "(held, sizes[i])"}
      - replace: {"run += sizes[keep]": "run = sizes[keep]"}

  - name: last_run_unchecked
    hint:
      zh: "你的方案在末尾丢弃了几层，却超出了显存。最后一段检查过了吗？"
      en: "Your plan ends in dropped layers, and does not fit. Is the last run checked?"
    variants:
      - replace: {"if held + run > budget:\n            break": "if held + run > budget and keep < n:\n            run, time = run + sizes[keep], time + times[keep]\n            continue"}

  - name: next_kept_layer_counted
    hint:
      zh: "你拒绝了一些可行的方案。重新计算一段时，它后面那个被保留的层还占着显存吗？"
      en: "You refuse some plans that fit. When a run is computed again, is the kept layer after it still held?"
    variants:
      - replace: {"if held + sizes[keep] <= budget": "if held + run + sizes[keep] <= budget"}

  - name: budget_excluded
    hint:
      zh: "峰值恰好等于 M 的方案可行吗？"
      en: "May a plan's peak be exactly M?"
    variants:
      - replace: {"held + run > budget": "held + run >= budget", "sizes[keep] <= budget": "sizes[keep] < budget"}

  - name: first_layer_always_kept
    hint:
      zh: "你漏掉了一些方案。第一层可以丢弃吗？"
      en: "You overlook some plans. May the first layer be dropped?"
    variants:
      - replace: {"range(start, n + 1)": "range(start, n + 1 if start else 1)"}

  - name: tie_drops_early
    hint:
      zh: "额外耗时是对的。并列时，靠前的层应当尽量保留还是尽量丢弃？"
      en: "The extra time is right. In a tie, should an early layer be kept or dropped?"
    variants:
      - replace: {"total < choice[0]": "total <= choice[0]"}

  - name: plan_inverted
    hint:
      zh: "耗时和峰值是对的。第二行的 1 表示什么？"
      en: "The time and the peak are right. What does a 1 on the second line mean?"
    variants:
      - replace: {"print(*plan)": "print(*(1 - kept for kept in plan))"}

  - name: peak_of_kept_layers
    hint:
      zh: "方案是对的，峰值有时偏小。显存一定是在最后一层处用得最多吗？"
      en: "The plan is right, but its peak is sometimes too small. Is most memory always in use at the last layer?"
    variants:
      - replace: {"max(memory_at_layers(plan))": "memory_at_layers(plan)[-1]"}

  - name: runs_never_freed
    hint:
      zh: "方案是对的，峰值有时偏大。走到某一层时，更靠前的丢弃段占显存吗？"
      en: "The plan is right, but its peak is sometimes too large. At a layer, does an earlier run of dropped layers take any memory?"
    variants:
      - replace: {"(held + sizes[i], 0)": "(held + sizes[i], run)"}

  - name: no_plan_unchecked
    hint:
      zh: "不论怎样选峰值都超过 M 时，应当输出什么？"
      en: "What should you print when every plan's peak is over M?"
    variants:
      - replace: {"if best(0, 0):": "if True:"}
