import numpy as np


class Linear:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias
        self.grad_weight = np.zeros_like(weight)
        self.grad_bias = None if bias is None else np.zeros_like(bias)

    def forward(self, x):
        self.x = x
        y = x @ self.weight.T
        return y if self.bias is None else y + self.bias

    def backward(self, grad):
        rows = grad.reshape(-1, grad.shape[-1])
        self.grad_weight += rows.T @ self.x.reshape(-1, self.x.shape[-1])
        if self.bias is not None:
            self.grad_bias += rows.sum(axis=0)
        return grad @ self.weight
