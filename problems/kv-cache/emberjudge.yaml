difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
function:
  name: decode
  parameters:
    x: array
    cache_k: array
    cache_v: array
    wq: array
    wk: array
    wv: array
    wo: array
    heads: json
    window: json

steps:
  - {name: projections, title: {en: "New Q, K and V", zh: 新的 Q、K 和 V}, of: "[q, k, v]", after: q}
  - {name: scores, title: {en: Scaled scores, zh: 缩放后的分数}, of: scores, after: weights}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}, of: "weights / weights.sum(axis=2, keepdims=True)"}
  - {name: outputs, title: {en: Outputs of the heads, zh: 各头的输出}}
  - {name: "y", title: {en: Output, zh: 输出}}
  - {name: cache_k, title: {en: New cache of keys, zh: 新的键缓存}, of: "k[:, -window:]"}
  - {name: cache_v, title: {en: New cache of values, zh: 新的值缓存}, of: "v[:, -window:]"}

mistakes:
  - name: mask_without_offset
    hint:
      zh: 没有缓存时你是对的。有缓存时，第一个新 token 是第几项？
      en: You are right when there is no cache. With one, which entry is the first new token?
    variants:
      - replace:
          "past + np.arange": "np.arange"
  - name: sees_the_future
    hint:
      zh: 逐个输入 token 时是对的。一次输入多个时，其中第一个能看到哪些项？
      en: One token at a time works. When several arrive together, what may the first of them see?
    variants:
      - replace:
          "(distance >= 0) & ": ""
  - name: window_too_wide
    hint:
      zh: 数一数最后一个 token 看到了多少项。窗口允许多少项？
      en: Count the entries that your last token sees. How many does the window allow?
    variants:
      - replace:
          "distance < window": "distance <= window"
      - replace:
          " & (distance < window)": ""
  - name: evicts_too_early
    hint:
      zh: 最后一个 token 是对的，前面的却少看了一些项。一项要到什么时候才不再需要？
      en: Your last token is right, but earlier ones miss something. When is an entry no longer needed?
    variants:
      - replace:
          "(distance < window)": "(np.arange(total) >= total - window)"
  - name: heads_tiled
    hint:
      zh: 4 个 query 头、2 个 KV 头时，哪些 query 头共用同一个 KV 头？
      en: With four query heads and two key-value heads, which query heads share?
    variants:
      - replace:
          "// (heads // groups)": "% groups"
  - name: scaled_by_width
    hint:
      zh: 只有一个头时你是对的。算一个分数的点积有多少项？
      en: You are right with one head. How many terms does a score's dot product have?
    variants:
      - replace:
          "np.sqrt(d)": "np.sqrt(width)"
  - name: reshape_without_transpose
    hint:
      zh: 只有一个头或一个 token 时是对的。拆分多头之后，每一行还来自原来的 token 吗？
      en: One head or one token works. After you split the heads, does each row still come from the right token?
    variants:
      - replace:
          "reshape(len(rows), -1, d).transpose(1, 0, 2)": "reshape(-1, len(rows), d)"
      - replace:
          "reshape(len(rows), -1, d).transpose(1, 0, 2)": "reshape(-1, len(rows), d)"
          "outputs.transpose(1, 0, 2)": "outputs"
  - name: never_evicts
    hint:
      zh: 输出是对的。缓存最多能有多长？
      en: The output is right. How long may the cache grow?
    variants:
      - replace:
          "k[:, -window:], v[:, -window:]": "k, v"
  - name: unstable_softmax
    hint:
      zh: 分数很大时结果就坏了。对几千的分数取 exp 会得到什么？
      en: Large scores break your result. What does exp give for a score in the thousands?
    variants:
      - replace:
          " - scores.max(axis=2, keepdims=True)": ""
  - name: cache_of_query_heads
    hint:
      zh: 输出是对的，但返回的缓存太大。缓存里应该有几个头？
      en: The output is right, but the cache that you return is too large. How many heads should it hold?
    variants:
      - replace:
          "k[:, -window:], v[:, -window:]": "k[shared, -window:], v[shared, -window:]"
