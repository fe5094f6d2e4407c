from functools import partial

from torch.nn import functional


class Layer:
    def __init__(self, function):
        self.function = function

    def forward(self, x):
        self.x = x.requires_grad_()
        self.y = self.function(x)
        return self.y.detach()

    def backward(self, grad):
        (self.y * grad).sum().backward()
        return self.x.grad


ReLU = partial(Layer, functional.relu)
SiLU = partial(Layer, functional.silu)
GELU = partial(Layer, functional.gelu)
TanhGELU = partial(Layer, partial(functional.gelu, approximate="tanh"))
