difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_activations
  parameters: {x: array, grad: array}
  driver: |
    def run_activations(x, grad):
        from copy import deepcopy

        layers = {"relu": ReLU(), "silu": SiLU(), "gelu": GELU(), "tanh_gelu": TanhGELU()}
        return {
            name: {"y": deepcopy(layer.forward(deepcopy(x))), "dx": layer.backward(deepcopy(grad))}
            for name, layer in layers.items()
        }

steps:
  - {name: relu_dx, title: {en: "ReLU: gradient", zh: ReLU 的梯度}, of: grad * (self.x > 0)}
  - {name: silu, title: {en: "SiLU: output", zh: SiLU 的输出}, of: x * self.gate}
  - {name: silu_dx, title: {en: "SiLU: gradient", zh: SiLU 的梯度}, of: grad * (self.gate + self.x * gate_slope)}
  - {name: gelu, title: {en: "GELU: output", zh: GELU 的输出}, of: x * self.cdf}
  - {name: gelu_dx, title: {en: "GELU: gradient", zh: GELU 的梯度}, of: grad * (self.cdf + self.x * density)}
  - {name: tanh_gelu, title: {en: "TanhGELU: output", zh: TanhGELU 的输出}, of: x * (1 + self.tanh) / 2}
  - {name: tanh_gelu_dx, title: {en: "TanhGELU: gradient", zh: TanhGELU 的梯度}, of: grad * (1 + self.tanh + self.x * tanh_slope) / 2}

mistakes:
  - name: relu_at_zero
    hint:
      en: Only ReLU's gradient is wrong, and only at one value of x. What does the statement say there?
      zh: 只有 ReLU 的梯度不对，而且只错在 x 的一个取值上。题目对那一点是怎么规定的？
    variants:
      - replace: {"self.x > 0": "self.x >= 0"}
  - name: relu_masks_by_gradient
    hint:
      en: ReLU's gradient is cut off in the wrong places. Whose sign decides whether it passes?
      zh: ReLU 的梯度被截断的位置不对。梯度能否通过，取决于谁的符号？
    variants:
      - replace: {"self.x > 0": "grad > 0"}
  - name: upstream_ignored
    hint:
      en: Your derivatives are right, but backward is asked for more than a derivative. What is its argument for?
      zh: 导数是对的，但 backward 要返回的不只是导数。它的参数是做什么用的？
    variants:
      - replace: {"grad * (self.x > 0)": "1.0 * (self.x > 0)", "grad * (self.gate": "(self.gate", "grad * (self.cdf": "(self.cdf", "grad * (1": "(1"}
  - name: product_rule
    hint:
      en: The outputs are right, but a derivative lacks a term. How many factors of the function depend on x?
      zh: 输出是对的，但导数少了一项。这个函数有几个因子与 x 有关？
    variants:
      - replace: {"self.gate + self.x * gate_slope": "self.gate"}
      - replace: {"self.gate + self.x * gate_slope": "self.x * gate_slope"}
      - replace: {"self.gate + self.x * gate_slope": "gate_slope"}
      - replace: {"self.cdf + self.x * density": "self.cdf"}
      - replace: {" + self.x * tanh_slope": ""}
  - name: gelu_approximated
    hint:
      en: Your GELU is close, but not close enough. Is it the exact one?
      zh: 你的 GELU 很接近，但还不够。它是精确的那一种吗？
    variants:
      - replace: {"class GELU:": "class Unused:", "* tanh_slope) / 2": "* tanh_slope) / 2\n\n\nGELU = TanhGELU"}
  - name: erf_not_scaled
    hint:
      en: Only the exact GELU is wrong. Compare erf with the normal distribution function, at x = 1 for example.
      zh: 只有精确的 GELU 不对。比较一下 erf 与正态分布函数，比如在 x = 1 处。
    variants:
      - replace: {"x / math.sqrt(2)": "x"}
  - name: wrong_density
    hint:
      en: The exact GELU's output is right, but not its gradient. Differentiate Φ again, with care for the constants.
      zh: 精确 GELU 的输出是对的，梯度不对。重新对 Φ 求导，留意其中的常数。
    variants:
      - replace: {"math.sqrt(2 * math.pi)": "math.sqrt(math.pi)"}
      - replace: {" / math.sqrt(2 * math.pi)": ""}
      - replace: {"-(self.x**2) / 2": "-(self.x**2)"}
  - name: inner_derivative
    hint:
      en: Only TanhGELU's gradient is wrong. How does the argument of tanh change with x?
      zh: 只有 TanhGELU 的梯度不对。tanh 里面的式子随 x 怎样变化？
    variants:
      - replace: {"3 * CUBIC": "CUBIC"}
      - replace: {" * (1 + 3 * CUBIC * self.x**2)": ""}
      - replace: {" * SCALE * (1 + 3 * CUBIC * self.x**2)": ""}
      - replace: {"* SCALE * (1 + 3": "* (1 + 3"}
  - name: overflow
    hint:
      en: Small inputs work. What becomes of each exponential when x is 1000, or -1000?
      zh: 输入较小时是对的。x 为 1000 或 -1000 时，各个指数会变成什么？
    variants:
      - replace: {"np.exp(-np.logaddexp(0, -x))": "np.exp(x) / (1 + np.exp(x))"}
      - replace: {"np.exp(-np.logaddexp(0, -x))": "1 / (1 + np.vectorize(math.exp)(-x))"}
      - replace: {"self.gate * (1 - self.gate)": "np.exp(-self.x) / (1 + np.exp(-self.x)) ** 2"}
