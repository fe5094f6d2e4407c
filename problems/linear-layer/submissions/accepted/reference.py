import numpy as np


class Linear:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias
        self.grad_weight = np.zeros_like(weight)
        self.grad_bias = None if bias is None else np.zeros_like(bias)

    def forward(self, x):
        self.x = x
        product = x @ self.weight.T
        return product if self.bias is None else product + self.bias

    def backward(self, grad):
        m, d = self.weight.shape
        grad_rows, x_rows = grad.reshape(-1, m), self.x.reshape(-1, d)
        self.grad_weight = self.grad_weight + grad_rows.T @ x_rows
        if self.bias is not None:
            self.grad_bias = self.grad_bias + grad_rows.sum(axis=0)
        return grad @ self.weight
