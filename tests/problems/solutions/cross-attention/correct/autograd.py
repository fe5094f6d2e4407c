import torch


class CrossAttention:
    def __init__(self, *matrices):
        self.matrices = matrices

    def forward(self, x, memory, length):
        self.leaves = [each.requires_grad_() for each in (x, memory, *self.matrices)]
        (wq, wk, wv), real = self.matrices, memory[:length]
        self.y = torch.nn.functional.scaled_dot_product_attention(x @ wq, real @ wk, real @ wv)
        return self.y

    def backward(self, grad):
        return torch.autograd.grad((self.y * grad).sum(), self.leaves)
