difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: earliest, title: {en: Earliest starts, zh: 最早开始时刻}}
  - {name: total, title: {en: Total time, zh: 总耗时}}
  - {name: slack, title: {en: Slacks, zh: 松弛时间}}
  - {name: path, title: {en: Critical path, zh: 关键路径}, of: critical_path(latest)}

mistakes:
  - name: numbers_taken_for_order
    hint:
      zh: "你的总耗时有时偏小。处理一个算子时，它依赖的算子都已经算好了吗？"
      en: "Your total is sometimes too small. When you come to an operator, are all that it needs already worked out?"
    variants:
      - replace: {"    start = [0] * n\n    for u in order:": "    start = [0] * n\n    for u in range(n):"}
      - replace:
          "    start = [0] * n\n    for u in order:": "    start = [0] * n\n    for u in range(n):"
          "latest = [0] * n": "latest = [total - time for time in times]"
          "reversed(order)": "reversed(range(n))"

  - name: last_input_wins
    hint:
      zh: "有的算子开始得太早了。它有好几个输入时，应当等哪一个？"
      en: "Some operator starts too early. For which of several inputs must it wait?"
    variants:
      - replace: {"max(start[v], start[u] + times[u] + c)": "start[u] + times[u] + c"}
      - replace:
          "max(start[v], start[u] + times[u] + c)": "start[u] + times[u] + c"
          "max(earliest[u] + times[u] for u in range(n))": "-min(latest_starts(0))"

  - name: transfers_ignored
    hint:
      zh: "你的时间里少了一部分。一条边的第三个数在正向和反向计算中都用上了吗？"
      en: "Something is missing from your times. Do you use an edge's third number, both forwards and backwards?"
    variants:
      - replace: {"append((v, c))": "append((v, 0))"}
      - replace: {"latest[v] - c for": "latest[v] for"}

  - name: repeated_edge_lost
    hint:
      zh: "同一对算子之间有两条边时，你的程序留下了哪一条？"
      en: "Which edge does your program keep when two join the same operators?"
    variants:
      - replace: {"    after[u].append((v, c))\n    waiting[v] += 1": "    waiting[v] += v not in dict(after[u])\n    after[u] = list((dict(after[u]) | {v: c}).items())"}
      - replace: {"    after[u].append((v, c))\n    waiting[v] += 1": "    if v not in dict(after[u]):\n        after[u].append((v, c))\n        waiting[v] += 1"}

  - name: cycle_missed
    hint:
      zh: "有的图无法运行，你却给出了结果。有算子能开始，就说明没有环吗？"
      en: "You give times for a graph that cannot run. If some operator can start, is there no cycle?"
    variants:
      - replace: {"if len(order) < n:": "if not order:"}
      - replace: {"if len(order) < n:": "if False:"}

  - name: last_operators_have_no_slack
    hint:
      zh: "有些松弛时间偏小。没有出边的算子最晚可以在什么时刻结束？"
      en: "Some slacks are too small. How late may an operator with no outgoing edge finish?"
    variants:
      - replace: {"default=total": "default=earliest[u] + times[u]"}
      - replace: {"    print(*slack)": "    for u in reversed(order):\n        latest[u] = min((latest[v] - c - times[u] for v, c in after[u]), default=earliest[u])\n    print(*(latest[u] - earliest[u] for u in range(n)))"}

  - name: slack_delays_nobody
    hint:
      zh: "有些松弛时间偏小。推迟一个算子时，依赖它的算子可以跟着推迟吗？"
      en: "Some slacks are too small. When an operator is put off, may those that depend on it be put off too?"
    variants:
      - replace: {"[latest[u] - earliest[u] for": "[min((earliest[v] - c for v, c in after[u]), default=total) - times[u] - earliest[u] for"}

  - name: all_without_slack_as_path
    hint:
      zh: "第二行不总是一条路径。松弛时间为 0 的算子都在同一条路径上吗？"
      en: "Your second line is not always a path. Do all the operators without slack lie on one?"
    variants:
      - replace: {"print(*critical_path(latest))": "print(*(u for u in order if not slack[u]))"}
      - replace: {"print(*critical_path(latest))": "print(*sorted((u for u in range(n) if not slack[u]), key=earliest.__getitem__))"}

  - name: path_takes_a_shortcut
    hint:
      zh: "你的路径耗时不足 T。两端的松弛时间都是 0，这条边就一定在关键路径上吗？"
      en: "Your path takes less than T. Is an edge critical whenever both its ends have no slack?"
    variants:
      - replace: {"if latest[u] + times[u] + c == latest[v]": "if latest[v] == earliest[v]"}

  - name: tie_in_wrong_order
    hint:
      zh: "你的路径是关键路径，但并列时选错了。有几个算子可选时应当取哪一个？从路径的哪一端比起？"
      en: "Your path is critical, but the wrong one among equals. Which operator wins where there is a choice, and from which end of the path?"
    variants:
      - replace: {"min(choices)": "choices[0]"}
      - replace: {"min(choices)": "max(choices)"}
      - replace:
          "[u for u in range(n) if latest[u] == 0]": "[u for u in range(n) if earliest[u] + times[u] == total]"
          "[v for v, c in after[u] if latest[u] + times[u] + c == latest[v]]": "[p for p in range(n) for v, c in after[p] if v == u and earliest[p] + times[p] + c == earliest[u]]"
          "return path": "return path[::-1]"
