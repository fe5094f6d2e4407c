difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: sampling_probabilities
  parameters:
    logits: array
    temperature: json
    k: json
    p: json

steps:
  - {name: scaled, title: {en: Scaled logits, zh: 缩放后的 logits}, of: "scaled[order]", after: order}
  - {name: probabilities, title: {en: Probabilities after top-k, zh: top-k 之后的概率}, of: "softmax(scaled[order])", after: sums}
  - {name: order, title: {en: "Tokens, as they are cut down", zh: 逐步筛选后剩下的词元}}
  - {name: result, title: {en: Final probabilities, zh: 最终的概率}, of: "np.bincount(order, softmax(scaled[order]), len(logits))", after: result}

mistakes:
  - name: drops_crossing_token
    hint:
      zh: 把 top-p 保留的概率加起来，达到 p 了吗？
      en: Add up the probabilities that your top-p keeps. Do they reach p?
    variants:
      - replace:
          "np.count_nonzero(sums < p) + 1": "max(np.count_nonzero(sums < p), 1)"
  - name: no_rescaling_between
    hint:
      zh: 两种过滤单独用都对，一起用却留得太多。开始做 top-p 时，概率之和是多少？
      en: Each filter works alone, but together they keep too much. What do the probabilities add up to when top-p begins?
    variants:
      - replace:
          "np.cumsum(softmax(scaled[order]))": "np.cumsum(softmax(scaled)[order])"
  - name: temperature_last
    hint:
      zh: 温度会不会影响 top-p 保留的个数？
      en: Should the temperature change how many tokens top-p keeps?
    variants:
      - replace:
          "np.cumsum(softmax(scaled": "np.cumsum(softmax(logits"
  - name: keeps_ties_at_k
    hint:
      zh: logit 有重复时，你的 top-k 留下了几个？
      en: How many tokens does your top-k keep when logits repeat?
    variants:
      - replace:
          "order[:k]": "order[logits[order] >= logits[order[:k][-1]]]"
  - name: later_index_first
    hint:
      zh: 看看 logit 相等的 token：你的排序把哪一个放在了前面？
      en: Look at tokens with equal logits. Which does your sort put first?
    variants:
      - replace:
          "np.argsort(-logits, kind=\"stable\")": "np.argsort(logits, kind=\"stable\")[::-1]"
  - name: left_sorted
    hint:
      zh: 数值是对的。它们还在各自 token 的下标上吗？
      en: The values are right. Does each still sit at its own token's index?
    variants:
      - replace:
          "result[order]": "result[: len(order)]"
  - name: no_final_rescaling
    hint:
      zh: 保留的 token 是对的。你的结果是一个概率分布吗？
      en: You keep the right tokens. Is your result a probability distribution?
    variants:
      - replace:
          "    if p < 1:": "    probs = softmax(scaled[order])\n    if p < 1:"
          "] = softmax(scaled[order])": "] = probs[: len(order)]"
  - name: unstable_sort
    hint:
      zh: 很多 logit 相等时，你留下的 token 不对。你用的排序是稳定的吗？
      en: You keep the wrong tokens when many logits are equal. Is the sort that you use stable?
    variants:
      - replace:
          ", kind=\"stable\"": ""
  - name: k_out_of_range
    hint:
      zh: k 为 0 或大于 n 时，你的程序出错了。这时 top-k 应该留下哪些 token？
      en: Your program fails when k is 0, or above n. Which tokens should top-k keep then?
    variants:
      - replace:
          "if k > 0:": "if True:"
      - replace:
          "order = order[:k]": "order = order[np.arange(k)]"
  - name: never_reaches_one
    hint:
      zh: p = 1 时你有时会出错。浮点数的概率加起来，一定能达到 1 吗？
      en: You are sometimes wrong when p = 1. Do probabilities in floating point always add up to 1?
    variants:
      - replace:
          "if p < 1:": "if True:"
          "np.count_nonzero(sums < p)": "np.argmax(sums >= p)"
      - replace:
          "if p < 1:": "if True:"
          "np.count_nonzero(sums < p)": "np.flatnonzero(sums >= p)[0]"
