import numpy as np


class Linear:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias
        self.grad_weight, self.grad_bias = 0, None if bias is None else 0

    def forward(self, x):
        self.x = x
        return np.einsum("...j,ij->...i", x, self.weight) + (0 if self.bias is None else self.bias)

    def backward(self, grad):
        dx = np.empty_like(self.x)
        for place in np.ndindex(grad.shape[:-1]):
            dx[place] = sum(share * row for share, row in zip(grad[place], self.weight, strict=True))
            self.grad_weight = self.grad_weight + np.outer(grad[place], self.x[place])
            if self.bias is not None:
                self.grad_bias = self.grad_bias + grad[place]
        return dx
