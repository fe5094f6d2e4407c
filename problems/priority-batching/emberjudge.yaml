difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: end, title: {en: When each batch ends, zh: 各批次的结束时刻}}
  - {name: times, title: {en: When each request finishes, zh: 各请求的完成时刻}}

mistakes:
  - name: small_priority_first
    hint:
      zh: "该先运行的请求排到了后面。两个优先级不同的请求，你先取出哪一个？"
      en: "Requests that should go first go last. Of two priorities, which do you take first?"
    variants:
      - replace:
          "(-priority, arrival, i)": "(priority, arrival, i)"

  - name: wrong_order_among_equals
    hint:
      zh: "几个等待中的请求优先级相同时，你接下来比较的是什么？"
      en: "When waiting requests have the same priority, what do you compare next?"
    variants:
      - replace:
          "(-priority, arrival, i)": "(-priority, i)"
      - replace:
          "(-priority, arrival, i)": "(-priority, arrival, requests[i][2], i)"
      - replace:
          "(-priority, arrival, i)": "(-priority, arrival, -i, i)"

  - name: sums_the_lengths
    hint:
      zh: "你的批次装得太多了。长短不一的请求放在一起，占用多少 token？"
      en: "Your batches hold too much. How many tokens do requests of unequal lengths occupy together?"
    variants:
      - replace:
          "(len(batch) + 1) * max(longest, length)": "sum(requests[j][2] for j in batch) + length"
      - replace:
          "(len(batch) + 1) * max(longest, length)": "(len(batch) + 1) * length"

  - name: skips_the_misfit
    hint:
      zh: "一个请求放不下时，排在它后面的请求怎么办？"
      en: "When a request does not fit, what becomes of those behind it?"
    variants:
      - replace:
          "batch, longest = [], 0": "batch, longest, skipped = [], 0, []"
          "            break": "            skipped.append(heapq.heappop(waiting))\n            continue"
          "    return batch, longest": "    for each in skipped:\n        heapq.heappush(waiting, each)\n    return batch, longest"

  - name: misfit_lengthens_the_batch
    hint:
      zh: "有的批次运行得太久。决定它耗时的那个请求，真的在这个批次里吗？"
      en: "Some batches run too long. Is the request that sets the time really in the batch?"
    variants:
      - replace:
          "            break": "            longest = max(longest, length)\n            break"

  - name: full_batch_refused
    hint:
      zh: "批次恰好占用 M 个 token 时，算不算放得下？"
      en: "Does a batch that occupies exactly M tokens fit?"
    variants:
      - replace:
          "occupied > max_tokens": "batch and occupied >= max_tokens"

  - name: misses_arrival_at_the_end
    hint:
      zh: "一个请求恰好在上一批结束时到达，它能赶上下一批吗？"
      en: "A request arrives just as a batch ends. Can it catch the next?"
    variants:
      - replace:
          "    if not waiting:": "    while coming and requests[coming[-1]][0] < now:\n        i = coming.pop()\n        heapq.heappush(waiting, (-requests[i][1], requests[i][0], i))\n    idle = not waiting\n    if idle:"
          "while coming and requests[coming[-1]][0] <= now": "while idle and coming and requests[coming[-1]][0] <= now"

  - name: clock_goes_back
    hint:
      zh: "你的批次在时间上重叠了。下一个请求在上一批运行期间就已到达时，你的时钟怎么变？"
      en: "Your batches overlap in time. What does your clock do if the next request arrived during the last batch?"
    variants:
      - replace:
          "max(now, requests[coming[-1]][0])": "requests[coming[-1]][0]"

  - name: assumes_sorted_arrivals
    hint:
      zh: "有的请求早已到达，却没被你看到。输入是按什么顺序给出的？"
      en: "Some requests have long arrived before you see them. In what order is the input?"
    variants:
      - replace:
          "sorted(range(n), key=lambda i: requests[i][0])": "list(range(n))"

  - name: prints_in_another_order
    hint:
      zh: "各个完成时刻是对的。第二行的第 i 个数应当属于哪个请求？"
      en: "The finishing times are right. Whose should the i-th number of the second line be?"
    variants:
      - replace:
          "[finish[i] for i in range(n)]": "list(finish.values())"
      - replace:
          "[finish[i] for i in range(n)]": "[finish[i] for i in sorted(range(n), key=lambda i: requests[i][0])]"

  - name: wrong_batch_time
    hint:
      zh: "含多个请求的批次，你算出的耗时太长。把它和题面的公式比一比。"
      en: "Your batches of several requests take too long. Compare their time with the formula."
    variants:
      - replace:
          "overhead + longest": "overhead + longest * len(batch)"
      - replace:
          "overhead + longest": "overhead + sum(requests[j][2] for j in batch)"
