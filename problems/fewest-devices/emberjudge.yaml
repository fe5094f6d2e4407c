difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: rank, title: {en: The percentile's rank, zh: 百分位的名次}}
  - {name: latencies, title: {en: Latencies with the fewest devices, zh: 卡数最少时各请求的延迟}, of: latencies_with(low), after: latency}
  - {name: answer, title: {en: Devices and percentile latency, zh: 卡数和百分位延迟}, of: "[low, latency]", after: latency}

mistakes:
  - name: rank_off_by_one
    hint:
      zh: "你取的不是第 r 小的延迟。r 怎样取整，又从几数起？"
      en: "You do not take the r-th smallest latency. How is r rounded, and from what does it count?"
    variants:
      - replace:
          "(percent * total + 99) // 100": "max(1, percent * total // 100)"
      - replace:
          "(percent * total + 99) // 100": "percent * total // 100"
      - replace:
          "(percent * total + 99) // 100": "min(total, percent * total // 100 + 1)"
      - replace:
          "[rank - 1]": "[min(rank, total - 1)]"

  - name: rank_in_floats
    hint:
      zh: "P·N/100 恰好是整数时，你算出的 r 是多少？试试 P = 28、N = 25。"
      en: "What r do you get when P·N/100 is a whole number? Try P = 28 and N = 25."
    variants:
      - replace:
          "(percent * total + 99) // 100": "int(-(-(percent / 100 * total) // 1))"

  - name: interpolates
    hint:
      zh: "你的百分位延迟落在了两个延迟之间。按本题的定义，它可能不是任何一个请求的延迟吗？"
      en: "Your percentile falls between two latencies. By the definition here, can it be a value that no request has?"
    variants:
      - replace:
          "import heapq": "import heapq\nimport numpy as np"
          "sorted(latencies_with(devices))[rank - 1]": "np.percentile(latencies_with(devices), percent)"
          "print(low, latency)": "print(low, int(latency))"

  - name: wrong_queue_order
    hint:
      zh: "你的队列顺序不对。谁排在前面？同时到达时呢？"
      en: "Your queue is in the wrong order. Who goes first, and who among those that arrive together?"
    variants:
      - replace:
          "key=lambda burst: burst[0]": ""
      - replace:
          "key=lambda burst: burst[0]": "key=lambda burst: (burst[0], burst[2])"
      - replace:
          "bursts.sort(key=lambda burst: burst[0])": ""

  - name: starts_before_arrival
    hint:
      zh: "有的延迟比处理时间还短。卡早已空闲时，请求从什么时刻开始？"
      en: "Some latencies are shorter than the service itself. When does a request start if a device has long been free?"
    variants:
      - replace:
          "max(free_at[0], arrival)": "free_at[0]"

  - name: wrong_latency
    hint:
      zh: "延迟从哪一刻算起，到哪一刻为止？"
      en: "From which moment to which does a latency run?"
    variants:
      - replace:
          "finish - arrival": "finish - time - arrival"
      - replace:
          "finish - arrival": "finish"

  - name: devices_in_turn
    hint:
      zh: "有的请求在等待，却有卡空着。你是怎样为请求选卡的？"
      en: "Some requests wait while a device is free. How do you choose a request's device?"
    variants:
      - replace:
          "free_at[0]": "free_at[len(latencies) % devices]"
          "heapq.heapreplace(free_at, finish)": "free_at[len(latencies) % devices] = finish"

  - name: latencies_not_sorted
    hint:
      zh: "队列里的第 r 个请求，延迟一定是第 r 小的吗？"
      en: "Does the r-th request in the queue always have the r-th smallest latency?"
    variants:
      - replace:
          "sorted(latencies_with(devices))": "latencies_with(devices)"

  - name: target_excluded
    hint:
      zh: "百分位延迟恰好等于 D 时，算不算达标？"
      en: "Does a percentile latency of exactly D meet the target?"
    variants:
      - replace:
          "<= target": "< target"
          "> target": ">= target"
      - replace:
          "<= target": "< target"

  - name: gives_up_on_one_slow_request
    hint:
      zh: "你输出了 -1，但其实有解。必须每个请求都不超过 D 吗？"
      en: "You print -1 where there is an answer. Must every request keep within D?"
    variants:
      - replace:
          "percentile(high) > target": "max(burst[2] for burst in bursts) > target"

  - name: drops_hopeless_requests
    hint:
      zh: "你的卡比实际更空闲。注定超过 D 的请求还占不占用卡？"
      en: "Your devices are free too soon. Does a request that is sure to exceed D still occupy one?"
    variants:
      - replace:
          "heapq.heapreplace(free_at, finish)": "if finish - arrival <= target:\n                heapq.heapreplace(free_at, finish)"
      - replace:
          "heapq.heapreplace(free_at, finish)": "if time <= target:\n                heapq.heapreplace(free_at, finish)"

  - name: searches_too_few_devices
    hint:
      zh: "需要很多张卡时你会出错。最多可能用到多少张？"
      en: "You go wrong when many devices are needed. How many could be of use at most?"
    variants:
      - replace:
          "low, high = 1, total": "low, high = 1, n"
      - replace:
          "low, high = 1, total": "low, high = 1, n"
          "percentile(high) > target": "percentile(total) > target"
      - replace:
          "low, high = 1, total": "low, high = 1, max(burst[1] for burst in bursts)"
      - replace:
          "low, high = 1, total": "low, high = 1, max(burst[1] for burst in bursts)"
          "percentile(high) > target": "percentile(total) > target"

  - name: latency_of_the_last_trial
    hint:
      zh: "卡数是对的。你输出的延迟是用几张卡算出来的？"
      en: "The number of devices is right. With how many was the latency that you print computed?"
    variants:
      - replace:
          "low, high = 1, total": "low, high, middle = 1, total, total"
          "latency = percentile(low)": "latency = percentile(middle)"
