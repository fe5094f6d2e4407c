difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: bottleneck, title: {en: Least bottleneck, zh: 最小的瓶颈}}
  - {name: counts, title: {en: Layers in each stage, zh: 各阶段的层数}, of: layer_counts(bottleneck)}

mistakes:
  - name: fills_from_the_front
    hint:
      zh: "瓶颈是对的，但并列时选错了划分。哪些阶段的层数应当尽量少？"
      en: "The bottleneck is right, but you choose the wrong split among equals. Which stages should be short?"
    variants:
      - replace:
          "costs[:], []": "costs[::-1], []"
          "return counts[::-1]": "return counts"

  - name: empty_stages
    hint:
      zh: "瓶颈是对的，但有的阶段一层也没分到。"
      en: "The bottleneck is right, but some stage gets no layer."
    variants:
      - replace:
          "len(remaining) > earlier": "remaining"
      - replace:
          "len(remaining) > earlier": "remaining"
          "return counts[::-1]": "return [count for count in counts[::-1] if count]"

  - name: sorts_the_layers
    hint:
      zh: "你的划分对原来的模型不成立。各层的先后顺序还在吗？"
      en: "Your split does not fit the model as given. Are the layers still in their order?"
    variants:
      - replace:
          "json.loads(input())": "sorted(json.loads(input()))"

  - name: equal_layer_counts
    hint:
      zh: "你的各阶段层数很均匀，但耗时呢？"
      en: "Your stages have even numbers of layers, but what of their times?"
    variants:
      - replace:
          "bottleneck = least_bottleneck()": "sizes = [(len(costs) + j) // k for j in range(k)]\n    bottleneck = max(sum(costs[sum(sizes[:j]) : sum(sizes[: j + 1])]) for j in range(k))"
          "*layer_counts(bottleneck)": "*sizes"

  - name: prints_stage_times
    hint:
      zh: "第一行是对的。第二行的每个数应当表示什么？"
      en: "The first line is right. What should each number on the second line mean?"
    variants:
      - replace:
          "counts.append(count)": "counts.append(load)"

  - name: too_many_stages_unchecked
    hint:
      zh: "阶段数比层数还多时，应当输出什么？"
      en: "What should you print when there are more stages than layers?"
    variants:
      - replace:
          "if k > len(costs):": "if False:"
      - replace:
          "if k > len(costs):": "k = min(k, len(costs))\nif False:"
      - replace:
          "print(-1)": "print(max(costs))\n    print(*[1] * k)"

  - name: splits_at_comma_and_space
    hint:
      zh: "有些输入你读不进来。比较一下样例 1 和样例 2 的第一行。"
      en: "You cannot read some inputs. Compare the first lines of samples 1 and 2."
    variants:
      - replace:
          "json.loads(input())": "[int(word) for word in input().strip()[1:-1].split(\", \")]"
