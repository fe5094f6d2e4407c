difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_linear
  parameters: {weight: array, bias: array, xs: array, grads: array}
  driver: |
    def run_linear(weight, bias, xs, grads):
        from copy import deepcopy

        # A layer may add in place, and deepcopy refuses a tensor that autograd follows.
        def snapshot(value):
            return value.tolist() if hasattr(value, "tolist") else deepcopy(value)

        layer, reports = Linear(weight, bias), []
        for x, grad in zip(xs, grads):
            report = {"y": layer.forward(x), "dx": layer.backward(grad)}
            report["grad_weight"], report["grad_bias"] = snapshot(layer.grad_weight), snapshot(layer.grad_bias)
            reports.append(report)
        return reports

steps:
  - {name: product, title: {en: Output before the bias, zh: 加偏置之前的输出}}
  - {name: "y", title: {en: Output, zh: 输出}, of: product if self.bias is None else product + self.bias}
  - {name: dweight, title: {en: Gradient of the weight so far, zh: 累加后的权重梯度}, of: self.grad_weight + grad_rows.T @ x_rows}
  - {name: dbias, title: {en: Gradient of the bias so far, zh: 累加后的偏置梯度}, of: self.grad_bias + grad_rows.sum(axis=0)}
  - {name: dx, title: {en: Gradient of the input, zh: 输入的梯度}, of: grad @ self.weight}

mistakes:
  - name: weight_transposed
    hint:
      en: Check the layout of the weight. Which of its axes goes with the input's features?
      zh: 检查权重的布局。它的哪个轴对应输入的特征？
    variants:
      - replace: {"x @ self.weight.T": "x @ self.weight", "grad @ self.weight": "grad @ self.weight.T"}
      - replace: {"grad @ self.weight": "grad @ self.weight.T"}
  - name: gradient_transposed
    hint:
      en: The output is right. What shape must the weight's gradient have, and what does each of its rows stand for?
      zh: 输出是对的。权重的梯度应该是什么形状？它的每一行对应什么？
    variants:
      - replace: {"grad_rows.T @ x_rows": "x_rows.T @ grad_rows"}
  - name: averaged
    hint:
      en: You are right with one row. With more, a parameter's gradient is too small. Whose job is it to average the loss?
      zh: 只有一行时你是对的，行数多了参数的梯度就偏小。对损失取平均是谁的事？
    variants:
      - replace: {"grad_rows.T @ x_rows": "grad_rows.T @ x_rows / len(x_rows)", ".sum(axis=0)": ".mean(axis=0)"}
      - replace: {"grad_rows.T @ x_rows": "grad_rows.T @ x_rows / len(grad)", ".sum(axis=0)": ".sum(axis=0) / len(grad)"}
      - replace: {".sum(axis=0)": ".mean(axis=0)"}
  - name: overwritten
    hint:
      en: One batch works. After a second call of backward, what has become of the first one's gradients?
      zh: 只有一批时是对的。第二次调用 backward 之后，第一次的梯度去哪了？
    variants:
      - replace: {"self.grad_weight + ": "", "self.grad_bias + ": ""}
      - replace: {"self.grad_bias + ": ""}
      - replace: {"self.grad_weight + ": ""}
  - name: two_axes_only
    hint:
      en: You are right when the input is a matrix. With three axes, at how many places is each parameter used?
      zh: 输入是矩阵时你是对的。有三个轴时，每个参数被用了多少次？
    variants:
      - replace: {"grad_rows.T @ x_rows": "grad.T @ self.x", "grad_rows.sum(": "grad.sum("}
      - replace: {"grad_rows.sum(": "grad.sum("}
  - name: left_flat
    hint:
      en: Your numbers are right, but a result has lost an axis. What shape did the input have before you flattened it?
      zh: 数值都对，但有一个结果少了一个轴。展平之前，输入是什么形状？
    variants:
      - replace: {"return grad @": "return grad_rows @"}
      - replace: {"product = x @": "product = x.reshape(-1, x.shape[-1]) @"}
      - replace: {"return grad @": "return grad_rows @", "product = x @": "product = x.reshape(-1, x.shape[-1]) @"}
  - name: bias_summed_whole
    hint:
      en: Only the bias's gradient is wrong. Which outputs does one entry of the bias affect?
      zh: 只有偏置的梯度不对。偏置的一个元素会影响哪些输出？
    variants:
      - replace: {".sum(axis=0)": ".sum()"}
      - replace: {".sum(axis=0)": ".sum(axis=1)"}
  - name: bias_left_out
    hint:
      en: The gradients are right, but every row of the output is off by the same vector.
      zh: 梯度是对的，但输出的每一行都差了同一个向量。
    variants:
      - replace: {"product + self.bias": "product"}
  - name: assumes_bias
    hint:
      en: You are right when there is a bias. Read again what a layer without one does, and what it reports.
      zh: 有偏置时你是对的。再读一遍：没有偏置的层怎样计算，它的 grad_bias 是什么？
    variants:
      - replace: {"product if self.bias is None else ": ""}
      - replace: {"None if bias is None else np.zeros_like(bias)": "np.zeros(len(weight))"}
      - replace: {"None if bias is None else np.zeros_like(bias)": "np.zeros(len(weight))", "if self.bias is not None:": "if True:"}
