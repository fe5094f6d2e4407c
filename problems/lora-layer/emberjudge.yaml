difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
languages: [pytorch]
function:
  name: run_lora
  parameters: {weight: array, bias: array, a: array, b: array, alpha: json, x: array, grad: array, calls: json}
  driver: |
    def run_lora(weight, bias, a, b, alpha, x, grad, calls):
        import torch

        base = torch.nn.Linear(weight.shape[1], weight.shape[0], bias=bias is not None).double()
        base.load_state_dict({"weight": weight} if bias is None else {"weight": weight, "bias": bias})
        layer = LoRALinear(base, len(a), alpha).double()
        result = {"starts_at_zero": {"lora_a": not layer.lora_a.any(), "lora_b": not layer.lora_b.any()}}

        layer.load_state_dict({"lora_a": a, "lora_b": b}, strict=False)
        y = layer(x.requires_grad_())
        (y * grad).sum().backward()
        result |= {"y": y.tolist(), "dx": x.grad, "da": layer.lora_a.grad, "db": layer.lora_b.grad}

        result["after_calls"] = []
        for call in calls:  # "merge" or "unmerge"
            getattr(layer, call)()
            result["after_calls"].append({"weight": layer.base.weight.tolist(), "y": layer(x).tolist()})
        result["trainable"] = sorted(name for name, each in layer.named_parameters() if each.requires_grad)
        return result

steps:
  - {name: frozen, title: {en: Output of the base layer, zh: 原线性层的输出}, of: self.base(x)}
  - {name: update, title: {en: Scaled output of the adapter, zh: 低秩分支缩放后的输出}}
  - {name: "y", title: {en: Output, zh: 输出}, of: frozen + update}
  - {name: delta, title: {en: Change of the weight, zh: 权重的增量}, of: self.scale * (self.lora_b @ self.lora_a)}

mistakes:
  - name: wrong_scale
    hint:
      en: The adapter's share of the output is off by a constant factor. How does that factor depend on the rank?
      zh: 低秩分支的贡献差了一个常数倍。这个系数与秩是什么关系？
    variants:
      - replace: {"alpha / rank": "alpha"}
      - replace: {"alpha / rank": "rank / alpha"}
      - replace: {"alpha / rank": "alpha // rank"}
      - replace: {"alpha / rank": "1"}
  - name: base_not_frozen
    hint:
      en: Your numbers are right. Which parameters would an optimiser change?
      zh: 数值都对。优化器会更新哪些参数？
    variants:
      - replace: {"base.requires_grad_(False)": "base"}
      - replace: {"base.requires_grad_(False)": "base\n        base.weight.requires_grad_(False)"}
  - name: base_cut_from_graph
    hint:
      en: The adapter's gradients are right, but the input's is not. By how many paths does x reach the output?
      zh: 低秩分支的梯度是对的，输入的梯度却不对。x 经过几条路径影响输出？
    variants:
      - replace: {"self.base(x)": "self.base(x).detach()"}
  - name: wrong_start
    hint:
      en: Look at the new layer before any training. It must equal the base layer, and still be able to learn.
      zh: 看看刚构造出来的层：它既要与原线性层等价，又要能学得动。
    variants:
      - replace: {"torch.randn(": "torch.zeros("}
      - replace: {"torch.zeros(": "torch.randn("}
      - replace: {"torch.randn(rank": "torch.zeros(rank", "torch.zeros(base": "torch.randn(base"}
  - name: counted_twice
    hint:
      en: The merged weight is right, but merging changes your output. Where is the adapter's effect by then?
      zh: 合并后的权重是对的，但合并改变了输出。此时低秩分支的作用已经在哪里了？
    variants:
      - replace: {"        if self.merged:\n            return frozen\n": ""}
  - name: repeated_call
    hint:
      en: Calls that alternate work. What should a call do when the layer is already in that state?
      zh: 交替调用时是对的。如果这一层已经处于目标状态，这次调用该做什么？
    variants:
      - replace: {"if not self.merged:": "if True:"}
      - replace: {"if self.merged:\n            self": "if True:\n            self"}
      - replace: {"if not self.merged:": "if True:", "if self.merged:\n            self": "if True:\n            self"}
  - name: merged_without_scale
    hint:
      en: You are right until the merge. Compare what you add to the weight with what forward adds to the output.
      zh: 合并之前都是对的。比较一下加到权重上的量和 forward 加到输出上的量。
    variants:
      - replace: {"self.scale * (self.lora_b @ self.lora_a)": "self.lora_b @ self.lora_a"}
  - name: stays_merged
    hint:
      en: Unmerging restores the weight, but not the output. What else did merging change?
      zh: 还原之后权重恢复了，输出却没有。合并时还改了什么？
    variants:
      - replace: {"sub_(self.delta())\n            self.merged = False": "sub_(self.delta())"}
  - name: merge_unfreezes
    hint:
      en: Your numbers are right, but one more parameter trains after a merge. What is the default of a new Parameter?
      zh: 数值都对，但合并之后多了一个可训练参数。新建的 Parameter 默认是否需要梯度？
    variants:
      - replace: {"self.base.weight.add_(self.delta())": "self.base.weight = nn.Parameter(self.base.weight + self.delta())"}
  - name: assumes_bias
    hint:
      en: You are right when the base layer has a bias. Does it always have one?
      zh: 原线性层有偏置时你是对的。它一定有偏置吗？
    variants:
      - replace: {"base.requires_grad_(False)": "base\n        base.weight.requires_grad = base.bias.requires_grad = False"}
