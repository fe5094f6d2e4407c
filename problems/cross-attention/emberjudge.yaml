difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_attention
  parameters: {wq: array, wk: array, wv: array, x: array, memory: array, length: json, grad: array}
  driver: |
    def run_attention(wq, wk, wv, x, memory, length, grad):
        layer = CrossAttention(wq, wk, wv)
        y = layer.forward(x, memory, length)
        dx, dmemory, dwq, dwk, dwv = layer.backward(grad)
        return {"y": y, "dx": dx, "dmemory": dmemory, "dwq": dwq, "dwk": dwk, "dwv": dwv}

steps:
  - {name: q, title: {en: Queries, zh: Q}, of: x @ self.wq}
  - {name: scores, title: {en: Scaled scores, zh: 缩放后的分数}, of: "scores[:, :length]", after: scores}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}, of: "powers / powers.sum(axis=1, keepdims=True)"}
  - {name: "y", title: {en: Output, zh: 输出}, of: weights @ v}
  - {name: dv, title: {en: Gradient of V, zh: V 的梯度}}
  - {name: dwv, title: {en: Gradient of wv, zh: wv 的梯度}}
  - {name: dq, title: {en: Gradient of Q, zh: Q 的梯度}}
  - {name: dx, title: {en: Gradient of x, zh: x 的梯度}}
  - {name: dwq, title: {en: Gradient of wq, zh: wq 的梯度}}
  - {name: dk, title: {en: Gradient of K, zh: K 的梯度}}
  - {name: dwk, title: {en: Gradient of wk, zh: wk 的梯度}}
  - {name: dmemory, title: {en: Gradient of the memory, zh: memory 的梯度}}

mistakes:
  - name: wrong_scale
    hint:
      en: Your scores are off by a constant factor. How many terms does a score's dot product have?
      zh: 分数差了一个常数倍。算一个分数的点积有多少项？
    variants:
      - replace: {"wq.shape[1]": "wq.shape[0]"}
      - replace: {"wq.shape[1]": "wv.shape[1]"}
      - replace: {"wq.shape[1] ** -0.5": "1"}
  - name: scale_lost_in_backward
    hint:
      en: The output and the values' gradients are right. Go through forward line by line. Which operation has no counterpart in backward?
      zh: 输出和 value 的梯度都对。逐行对照 forward：哪一步运算在 backward 里没有对应？
    variants:
      - replace: {"dscores @ k * self.scale": "dscores @ k", "dscores.T @ q * self.scale": "dscores.T @ q"}
      - replace: {"dscores.T @ q * self.scale": "dscores.T @ q"}
  - name: softmax_as_elementwise
    hint:
      en: The gradient goes wrong at the softmax. When one score rises, which weights change?
      zh: 梯度在经过 softmax 时出错了。一个分数增大时，哪些权重会变？
    variants:
      - replace: {"(dweights - mean)": "(1 - weights) * dweights"}
      - replace: {"(dweights - mean)": "dweights"}
      - replace: {"weights * (dweights - mean)": "dweights"}
  - name: wrong_row_term
    hint:
      en: The gradient goes wrong at the softmax. Each row of the scores' gradient should add up to zero. Does yours?
      zh: 梯度在经过 softmax 时出错了。分数的梯度每一行之和应该是 0，你的是吗？
    variants:
      - replace: {"(weights * dweights).sum(axis=1,": "(weights * dweights).sum(axis=0,"}
      - replace: {"(weights * dweights).sum(": "dweights.sum("}
  - name: one_path_to_memory
    hint:
      en: Only the memory's gradient is wrong. In how many places does forward use the memory?
      zh: 只有 memory 的梯度不对。forward 里有几处用到了 memory？
    variants:
      - replace: {"dk @ self.wk.T + ": ""}
      - replace: {" + dv @ self.wv.T": ""}
  - name: padding_seen
    hint:
      en: You are right when there is no padding. How much weight does a padded row get, whatever the other scores are?
      zh: 没有填充时你是对的。不论其他分数是多少，填充的行应该得到多大的权重？
    variants:
      - replace: {"scores, -np.inf)": "scores, scores)"}
      - replace: {"scores, -np.inf)": "scores, 0)"}
      - replace: {"scores, -np.inf)": "scores, -1e4)"}
      - replace: {"< length": "<= length"}
  - name: causal_mask
    hint:
      en: Early queries see too little. Is there a future to hide, when the keys come from another sequence?
      zh: 靠前的 query 看到的太少了。key 来自另一个序列时，还有“未来”需要遮住吗？
    variants:
      - replace: {"np.arange(len(memory)) < length": "(np.arange(len(memory)) < length) & np.tri(len(x), len(memory), dtype=bool)"}
  - name: padding_dropped
    hint:
      en: Your numbers are right, but one gradient has too few rows. What shape must a gradient have?
      zh: 数值都对，但有一个梯度的行数少了。梯度应该是什么形状？
    variants:
      - replace: {"        q, k, v = x @": "        memory = memory[:length]\n        q, k, v = x @"}
  - name: unstable_softmax
    hint:
      en: Scores far from zero break your result. What does exp give for them, and which maximum would prevent that?
      zh: 分数远离 0 时结果就坏了。对它们取 exp 会得到什么？减去哪个最大值才能避免？
    variants:
      - replace: {" - masked.max(axis=1, keepdims=True)": ""}
      - replace: {"masked.max(axis=1, keepdims=True)": "masked.max()"}
      - replace: {"masked.max(": "scores.max("}
