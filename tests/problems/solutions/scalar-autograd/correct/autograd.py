import torch


class Value:
    def __init__(self, data):
        self.tensor = torch.as_tensor(data, dtype=torch.float64).requires_grad_()
        self.tensor.retain_grad()
        self.data = self.tensor.item()

    @property
    def grad(self):
        return 0 if self.tensor.grad is None else self.tensor.grad

    def backward(self):
        self.tensor.backward()


def delegate(name):
    def method(*operands):
        return Value(getattr(torch.Tensor, name)(*(getattr(each, "tensor", each) for each in operands)))

    setattr(Value, name, method)


for operator in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "pow", "neg"):
    delegate(f"__{operator}__")
for function in ("relu", "tanh", "exp", "log"):
    delegate(function)
