difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
languages: [pytorch]
function:
  name: run_attention
  parameters: {heads: json, state: json, x: array, padding: json, causal: json, grad: array}
  driver: |
    def run_attention(heads, state, x, padding, causal, grad):
        import torch

        layer = MultiHeadAttention(x.shape[-1], heads).double()
        layer.load_state_dict({name: torch.tensor(each, dtype=x.dtype) for name, each in state.items()})
        y, weights = layer(x.requires_grad_(), None if padding is None else torch.tensor(padding), causal)
        (y * grad).sum().backward()
        grads = {name: layer.get_parameter(name).grad for name in state}
        return {"weights": weights, "y": y, "dx": x.grad, "grads": grads}

steps:
  - {name: projections, title: {en: "Q, K and V", zh: Q、K 和 V}, of: "[q, k, v]", after: q}
  - {name: scores, title: {en: Scaled scores that are seen, zh: 可见位置缩放后的分数}, of: "scores.masked_select(~hidden)", after: weights}
  - {name: weights, title: {en: Attention weights, zh: 注意力权重}}
  - {name: outputs, title: {en: Outputs of the heads, zh: 各头的输出}}
  - {name: "y", title: {en: Output, zh: 输出}, of: self.out_proj(merged)}

mistakes:
  - name: wrong_scale
    hint:
      en: Your scores are off by a constant factor. How many terms does a score's dot product have?
      zh: 分数差了一个常数倍。算一个分数的点积有多少项？
    variants:
      - replace: {"/ d**0.5": "/ width**0.5"}
      - replace: {" / d**0.5": ""}
      - replace: {"/ d**0.5": "/ d"}
  - name: split_without_transpose
    hint:
      en: One head or one token works. After you split the heads, does each row still come from the right token?
      zh: 只有一个头或一个 token 时是对的。拆分多头之后，每一行还来自原来的 token 吗？
    variants:
      - replace: {"view(batch, tokens, self.heads, d).transpose(1, 2)": "view(batch, self.heads, tokens, d)"}
      - replace: {"view(batch, tokens, self.heads, d).transpose(1, 2)": "view(batch, self.heads, tokens, d)", "outputs.transpose(1, 2)": "outputs"}
  - name: merge_without_transpose
    hint:
      en: The attention weights are right. After you join the heads, does each row hold just one token?
      zh: 注意力权重是对的。合并多头之后，每一行只含一个 token 吗？
    variants:
      - replace: {"outputs.transpose(1, 2)": "outputs"}
  - name: padding_inverted
    hint:
      en: You are right when padding is None. What does True mean in it?
      zh: padding 为 None 时你是对的。它里面的 True 表示什么？
    variants:
      - replace: {"| padding[": "| ~padding["}
  - name: padding_on_wrong_axis
    hint:
      en: You are right with no padding. Which two of the scores' four axes should the padding line up with?
      zh: 没有填充时你是对的。分数有四个轴，padding 应该对齐其中哪两个？
    variants:
      - replace: {"padding[:, None, None, :]": "padding[:, None, :, None]"}
      - replace: {"padding[:, None, None, :]": "padding[:, None, :]"}
      - replace: {"padding[:, None, None, :]": "padding"}
  - name: one_mask_only
    hint:
      en: In some calls, a query sees a key that it should not. Does each mask apply, also when the other does?
      zh: 有些调用中，query 看到了不该看到的 key。两种掩码都生效了吗？同时出现时呢？
    variants:
      - replace: {"if padding is not None:": "elif padding is not None:"}
      - replace: {"hidden | padding[": "padding["}
      - replace: {"if causal:": "if False:"}
      - replace: {"if padding is not None:": "if False:"}
  - name: wrong_triangle
    hint:
      en: Look at your causal mask. When does it apply, and which keys may the first token see?
      zh: 检查因果掩码：它什么时候生效？第一个 token 能看到哪些 key？
    variants:
      - replace: {".triu(1)": ".triu()"}
      - replace: {".triu(1)": ".tril(-1)"}
      - replace: {".triu(1)": ".tril()"}
      - replace: {"if causal:": "if True:"}
  - name: weak_mask
    hint:
      en: You are right with no mask. With one, check that hidden keys weigh exactly 0 and the rest add up to 1, whatever the scores.
      zh: 没有掩码时你是对的。有掩码时，不论分数是多少，被遮住的 key 权重都恰好为 0、其余之和都为 1 吗？
    variants:
      - replace: {"hidden, -torch.inf)": "hidden, 0)"}
      - replace: {"hidden, -torch.inf)": "hidden, -1e4)"}
      - replace: {".masked_fill(hidden, -torch.inf).softmax(dim=-1)": ".softmax(dim=-1).masked_fill(hidden, 0)"}
  - name: softmax_axis
    hint:
      en: The scores are right. Along which axis do your weights add up to 1?
      zh: 分数是对的。你的权重沿哪个轴相加等于 1？
    variants:
      - replace: {"dim=-1": "dim=-2"}
      - replace: {"dim=-1": "dim=1"}
  - name: unstable_softmax
    hint:
      en: Scores far from zero break your result. What does exp give for a score in the thousands?
      zh: 分数远离 0 时结果就坏了。对几千的分数取 exp 会得到什么？
    variants:
      - replace: {".softmax(dim=-1)": ".exp()\n        weights = weights / weights.sum(-1, keepdim=True)"}
  - name: no_output_projection
    hint:
      en: The attention weights are right, but one of your layers gets no gradient. Is it ever used?
      zh: 注意力权重是对的，但有一个线性层没有得到梯度。它被用到了吗？
    variants:
      - replace: {"self.out_proj(merged)": "merged"}
