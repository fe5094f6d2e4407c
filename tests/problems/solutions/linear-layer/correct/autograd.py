import torch


class Linear:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight.requires_grad_(), None if bias is None else bias.requires_grad_()

    def forward(self, x):
        self.x = x.clone().requires_grad_()
        self.y = torch.nn.functional.linear(self.x, self.weight, self.bias)
        return self.y

    def backward(self, grad):
        (self.y * grad).sum().backward()
        self.grad_weight, self.grad_bias = self.weight.grad, None if self.bias is None else self.bias.grad
        return self.x.grad
