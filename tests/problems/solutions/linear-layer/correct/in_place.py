"""Adds in place, and its gradient of the weight is a tensor that autograd follows."""

import torch


class Linear:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias
        self.grad_weight = torch.zeros_like(weight)
        self.grad_bias = None if bias is None else torch.zeros_like(bias)

    def forward(self, x):
        self.x = x.clone().requires_grad_()
        return torch.nn.functional.linear(self.x, self.weight, self.bias)

    def backward(self, grad):
        rows = grad.flatten(0, -2)
        self.grad_weight += rows.T @ self.x.flatten(0, -2)
        if self.bias is not None:
            self.grad_bias += rows.sum(0)
        return grad @ self.weight
