difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
languages: [pytorch]
function:
  name: run_swiglu
  parameters: {multiple: json, state: json, x: array, grad: array}
  driver: |
    def run_swiglu(multiple, state, x, grad):
        import torch

        block = SwiGLU(x.shape[-1], multiple).double()
        block.load_state_dict({name: torch.tensor(each, dtype=x.dtype) for name, each in state.items()})
        y = block(x.requires_grad_())
        (y * grad).sum().backward()
        return {"y": y, "dx": x.grad, "grads": {name: block.get_parameter(name).grad for name in state}}

steps:
  - {name: gate, title: {en: The gate before SiLU, zh: 门控分支（SiLU 之前）}}
  - {name: up, title: {en: The up projection, zh: 升维分支}}
  - {name: hidden, title: {en: Hidden values, zh: 隐藏层的值}}
  - {name: "y", title: {en: Output, zh: 输出}, of: self.down_proj(hidden)}

mistakes:
  - name: branches_swapped
    hint:
      en: Your two branches have changed roles. Which of them goes through the activation?
      zh: 两个分支的作用颠倒了。经过激活函数的是哪一个？
    variants:
      - replace: {"silu(gate) * up": "silu(up) * gate"}
  - name: another_activation
    hint:
      en: Both projections are right, but the activated gate is not. Compare your activation with the statement's, at 2 for example.
      zh: 两个投影都对，激活之后却不对。比较一下你的激活函数与题目中的定义，比如在 2 处。
    variants:
      - replace: {"silu(gate)": "sigmoid(gate)"}
      - replace: {"silu(gate)": "gelu(gate)"}
      - replace: {"silu(gate)": "relu(gate)"}
      - replace: {"silu(gate)": "silu(gate) * gate"}
  - name: activation_misplaced
    hint:
      en: Both projections are right, but not how you combine them. What exactly is the activation applied to, and what follows it?
      zh: 两个投影都对，但组合的方式不对。激活函数究竟作用在谁身上？之后做什么运算？
    variants:
      - replace: {"silu(gate) * up": "silu(gate * up)"}
      - replace: {"silu(gate) * up": "silu(gate) * functional.silu(up)"}
      - replace: {"silu(gate) * up": "silu(gate) + up"}
  - name: rounded_down
    hint:
      en: Your hidden layer is sometimes too narrow for the weights. Which way does each of the two roundings go?
      zh: 隐藏层有时比给定的权重窄。两次取整分别朝哪个方向？
    variants:
      - replace: {"(least + multiple - 1) // multiple": "least // multiple"}
      - replace: {"(least + multiple - 1) // multiple": "round(least / multiple)"}
      - replace: {"8 * width // 3": "8 * (width // 3)"}
  - name: rounded_too_far
    hint:
      en: Your hidden layer is sometimes too wide for the weights. Work out its width by hand for D = 2 and multiple = 5.
      zh: 隐藏层有时比给定的权重宽。手算一下 D = 2、multiple = 5 时的维数。
    variants:
      - replace: {"(least + multiple - 1)": "(least + multiple)"}
      - replace: {"8 * width // 3": "-(-8 * width // 3)"}
  - name: has_biases
    hint:
      en: Your module has parameters that the judge has no values for. What does nn.Linear make by default?
      zh: 你的模块里有评测机没有提供的参数。nn.Linear 默认会创建什么？
    variants:
      - replace: {"(width, size, bias=False)\n        self.up_proj = nn.Linear(width, size, bias=False)": "(width, size)\n        self.up_proj = nn.Linear(width, size)", "(size, width, bias=False)": "(size, width)"}
      - replace: {"(size, width, bias=False)": "(size, width)"}
  - name: residual_added
    hint:
      en: Subtract the expected output from yours. Does the difference look familiar?
      zh: 用你的输出减去期望的输出，差值眼熟吗？
    variants:
      - replace: {"return self.down_proj": "return x + self.down_proj"}
  - name: gradient_overflows
    hint:
      en: The output is right, but a very negative gate gives nan in the gradients. What does autograd meet inside your sigmoid?
      zh: 输出是对的，但门控分支的值很小（负得很多）时梯度成了 nan。自动微分在你的 sigmoid 里遇到了什么？
    variants:
      - replace: {"functional.silu(gate)": "gate / (1 + (-gate).exp())"}
