difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
languages: [pytorch]
function:
  name: run_block
  parameters: {heads: json, hidden: json, eps: json, state: json, x: array, grad: array}
  driver: |
    def run_block(heads, hidden, eps, state, x, grad):
        import torch

        block = TransformerBlock(x.shape[-1], heads, hidden, eps).double()
        block.load_state_dict({name: torch.tensor(each, dtype=x.dtype) for name, each in state.items()})
        y = block(x.requires_grad_())
        (y * grad).sum().backward()
        return {"y": y, "dx": x.grad, "grads": {name: block.get_parameter(name).grad for name in state}}

steps:
  - {name: normalised, title: {en: The first normalisation, zh: 第一次归一化的结果}, of: self.attn_norm(x)}
  - {name: projections, title: {en: "Q, K and V", zh: Q、K 和 V}, of: self.qkv(x)}
  - {name: attention, title: {en: Output of attention, zh: 注意力子层的输出}, of: self.attn_out(merged)}
  - {name: z, title: {en: After the first residual connection, zh: 第一个残差连接之后}}
  - {name: normalised_again, title: {en: The second normalisation, zh: 第二次归一化的结果}, of: self.mlp_norm(z)}
  - {name: activated, title: {en: Hidden values after GELU, zh: GELU 之后的隐藏层}}
  - {name: "y", title: {en: Output, zh: 输出}, of: z + self.feed_forward(self.mlp_norm(z))}

mistakes:
  - name: post_norm
    hint:
      en: Your block normalises in the wrong places. Does anything touch the path from x to y, other than additions?
      zh: 归一化的位置不对。从 x 直通 y 的那条路径上，除了加法还应该有别的运算吗？
    variants:
      - replace: {"x + self.attend(self.attn_norm(x))": "self.attn_norm(x + self.attend(x))", "z + self.feed_forward(self.mlp_norm(z))": "self.mlp_norm(z + self.feed_forward(z))"}
  - name: wrong_residual
    hint:
      en: Look at the two additions. To what exactly is each sublayer's output added?
      zh: 看看那两次加法。每个子层的输出究竟加到了谁身上？
    variants:
      - replace: {"x + self.attend": "self.attn_norm(x) + self.attend", "z + self.feed_forward": "self.mlp_norm(z) + self.feed_forward"}
      - replace: {"x + self.attend": "self.attn_norm(x) + self.attend"}
      - replace: {"z + self.feed_forward": "self.mlp_norm(z) + self.feed_forward"}
      - replace: {"z + self.feed_forward": "x + self.feed_forward"}
      - replace: {"z + self.feed_forward": "self.feed_forward"}
  - name: wrong_input_to_mlp
    hint:
      en: The attention half is right. What goes into the feed-forward half, and through which normalisation?
      zh: 注意力那一半是对的。前馈子层的输入是什么？经过的是哪个归一化层？
    variants:
      - replace: {"self.mlp_norm(z)": "self.mlp_norm(x)"}
      - replace: {"self.mlp_norm(z)": "self.attn_norm(z)"}
  - name: wrong_mask
    hint:
      en: Check the mask. Which tokens may the first one see, and which the last?
      zh: 检查掩码。第一个 token 能看到哪些 token？最后一个呢？
    variants:
      - replace: {".masked_fill(future, -torch.inf)": ""}
      - replace: {".triu(1)": ".triu()"}
      - replace: {".triu(1)": ".tril(-1)"}
      - replace: {"future, -torch.inf": "future, 0"}
  - name: wrong_scale
    hint:
      en: Your scores are off by a constant factor. How many terms does a score's dot product have?
      zh: 分数差了一个常数倍。算一个分数的点积有多少项？
    variants:
      - replace: {"/ d**0.5": "/ width**0.5"}
      - replace: {" / d**0.5": ""}
  - name: qkv_interleaved
    hint:
      en: You are right with one head. With more, which outputs of qkv are the second head's query?
      zh: 只有一个头时你是对的。有多个头时，第二个头的 query 是 qkv 的哪几维输出？
    variants:
      - replace: {"3, self.heads, d).permute(2, 0, 3, 1, 4)": "self.heads, 3, d).permute(3, 0, 2, 1, 4)"}
  - name: heads_without_transpose
    hint:
      en: One head or one token works. As you split and join the heads, does each row stay one token's?
      zh: 只有一个头或一个 token 时是对的。拆分、合并多头时，每一行始终属于同一个 token 吗？
    variants:
      - replace: {"outputs.transpose(1, 2)": "outputs"}
      - replace: {"self.qkv(x).view(batch, tokens, 3, self.heads, d).permute(2, 0, 3, 1, 4)": "(each.reshape(batch, -1, tokens, d) for each in self.qkv(x).chunk(3, -1))", "outputs.transpose(1, 2)": "outputs"}
  - name: another_activation
    hint:
      en: You are right as far as the hidden layer. Is your activation exactly the statement's?
      zh: 到隐藏层之前都是对的。你的激活函数与题目中的完全一样吗？
    variants:
      - replace: {"gelu(self.mlp_in(x))": "gelu(self.mlp_in(x), approximate='tanh')"}
      - replace: {"gelu(": "relu("}
  - name: eps_ignored
    hint:
      en: A normalisation is slightly off, and most where a token's features are nearly equal. Do you use every argument?
      zh: 归一化略有偏差，token 各维接近相等时最明显。构造函数的参数都用上了吗？
    variants:
      - replace: {"attn_norm = nn.LayerNorm(width, eps)": "attn_norm = nn.LayerNorm(width)", "mlp_norm = nn.LayerNorm(width, eps)": "mlp_norm = nn.LayerNorm(width)"}
      - replace: {"mlp_norm = nn.LayerNorm(width, eps)": "mlp_norm = nn.LayerNorm(width)"}
  - name: extreme_scores
    hint:
      en: Scores far from zero break your result. Do your softmax and your mask hold for a score of -50,000?
      zh: 分数远离 0 时结果就坏了。分数是 -50000 时，你的 softmax 和掩码还成立吗？
    variants:
      - replace: {".softmax(dim=-1) @ v": ".exp()\n        outputs = outputs / outputs.sum(-1, keepdim=True) @ v"}
      - replace: {"future, -torch.inf": "future, -1e4"}
  - name: has_biases
    hint:
      en: Your module has parameters that the judge has no values for. What does nn.Linear make by default?
      zh: 你的模块里有评测机没有提供的参数。nn.Linear 默认会创建什么？
    variants:
      - replace: {"3 * width, bias=False": "3 * width", "(width, width, bias=False": "(width, width", "hidden, bias=False": "hidden", "width, bias=False": "width"}
