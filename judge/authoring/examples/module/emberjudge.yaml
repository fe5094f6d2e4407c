difficulty: easy
reference: submissions/accepted/reference.py

# The driver runs after the learner's source, in its globals, and defines the function that is called.
function:
  name: run_layer
  parameters: {weight: array, x: array, grad: array}
  driver: |
    def run_layer(weight, x, grad):
        layer = Linear(weight)
        y = layer.forward(x)
        dx = layer.backward(grad)
        return {"y": y, "dx": dx, "dweight": layer.grad}

# Values of the reference. A counterexample shows them, and says which the learner's program reaches.
steps:
  - {name: y, title: {en: Output, zh: 输出}, of: x @ self.weight.T}
  - {name: dweight, title: {en: Gradient of the weights, zh: 权重的梯度}, of: grad.T @ self.x}
  - {name: dx, title: {en: Gradient of the input, zh: 输入的梯度}, of: grad @ self.weight}

# Wrong programs, each an edit of the reference. A learner who fails in the same way gets the hint.
mistakes:
  - name: averaged
    hint:
      en: The gradient of the weights seems to be a mean over the batch. Check whether it should be.
      zh: 权重的梯度似乎对批内样本取了平均。检查是否应该这样做。
    variants:
      - replace: {"grad.T @ self.x": "grad.T @ self.x / len(grad)"}
