difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: capacity, title: {en: Capacity, zh: 容量}}
  - {name: chosen, title: {en: Each token's experts, zh: 各词元选中的专家}}
  - {name: weights, title: {en: Gate weights, zh: 门控权重}, of: "[weights[e] / total for e in accepted]", after: accepted}
  - {name: accepted, title: {en: Experts that accept it, zh: 接收它的专家}}

mistakes:
- name: softmax_over_all
  hint:
    zh: 专家选对了，权重却偏小。softmax 的分母里应该有几项？
    en: The experts are right, but the gates are too small. How many terms belong in the denominator?
  variants:
  - replace:
      sum(weights[e] for e in chosen): sum(weights)
- name: renormalised_after_drop
  hint:
    zh: 有分配被丢弃时，剩下的权重不对。权重是在哪一步确定的？
    en: After a drop, the remaining gates are wrong. At which step are they fixed?
  variants:
  - replace:
      weights[e] for e in chosen): weights[e] for e in chosen if load[e] < capacity)
- name: tie_to_higher
  hint:
    zh: 得分相同时，专家的顺序不对。你的排序怎样处理并列？
    en: Equal scores come out in the wrong order. What does your sort do with a tie?
  variants:
  - replace:
      (-scores[e], e): (-scores[e], -e)
- name: capacity_rounded_down
  hint:
    zh: 专家满得太早。容量不是整数时该怎么办？
    en: Experts fill up too soon. What if the capacity is not a whole number?
  variants:
  - replace:
      percent + 100 * experts - 1: percent
- name: one_over_capacity
  hint:
    zh: 有的专家接收了过多的 token。负载恰好等于容量时还能接收吗？
    en: Some experts accept too many tokens. May one accept when its load equals the capacity?
  variants:
  - replace:
      load[e] < capacity: load[e] <= capacity
- name: rerouted
  hint:
    zh: 有 token 被送到了它没选中的专家。首选已满时，题目要求怎么做？
    en: Tokens reach experts that they did not choose. What should happen when a choice is full?
  variants:
  - replace:
      ranked[:k]: '[e for e in ranked if load[e] < capacity][:k]'
- name: printed_by_number
  hint:
    zh: 数值都对，但一行之内的顺序不对。再看一遍输出格式。
    en: Your values are right, but their order within a line is not. Reread the output format.
  variants:
  - replace:
      ranked[:k]: sorted(ranked[:k])
- name: unstable_softmax
  hint:
    zh: 得分很大或很小时计算失败。怎样在不改变权重的前提下避免指数溢出？
    en: Extreme scores break your program. How can you keep the exponentials in range without changing the gates?
  variants:
  - replace:
      '[math.exp(score - scores[ranked[0]]) for score in scores]': '{e: math.exp(scores[e]) for e in chosen}'
- name: capacity_in_floats
  hint:
    zh: 容量恰好是整数时，你的容量偶尔会大 1。浮点数的微小误差经过向上取整会怎样？
    en: Now and then your capacity is 1 too large, where it should be whole. What does rounding up do to a tiny floating-point error?
  variants:
    - replace:
        "(n * k * percent + 100 * experts - 1) // (100 * experts)": "math.ceil(n * k / experts * (percent / 100))"
    - replace:
        "(n * k * percent + 100 * experts - 1) // (100 * experts)": "math.ceil(n * k / experts * percent / 100)"
    - replace:
        "(n * k * percent + 100 * experts - 1) // (100 * experts)": "math.ceil(n * k / (100 * experts) * percent)"
- name: capacity_floor_plus_one
  hint:
    zh: 容量恰好是整数时，专家多接收了一个 token。整数向上取整是多少？
    en: An expert accepts one token too many when the capacity is whole. What is a whole number rounded up?
  variants:
    - replace:
        " + 100 * experts - 1)": " + 100 * experts)"
- name: capacity_without_k
  hint:
    zh: k 大于 1 时，丢弃的 token 太多了。对照公式检查容量的分子。
    en: You drop too much when k is above 1. Compare the numerator of your capacity with the formula.
  variants:
    - replace:
        "n * k * percent": "n * percent"
