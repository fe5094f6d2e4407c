"""Writes out the normalisation and GELU, and leaves each head to PyTorch's fused attention."""

import torch
from torch import nn


class Norm(nn.Module):
    def __init__(self, width, eps):
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.ones(width)), nn.Parameter(torch.zeros(width))
        self.eps = eps

    def forward(self, x):
        centred = x - x.mean(-1, keepdim=True)
        return (
            centred * (centred.square().mean(-1, keepdim=True) + self.eps).rsqrt() * self.weight + self.bias
        )


class TransformerBlock(nn.Module):
    def __init__(self, width, heads, hidden, eps):
        super().__init__()
        self.heads, self.attn_norm, self.mlp_norm = heads, Norm(width, eps), Norm(width, eps)
        sizes = (width, 3 * width), (width, width), (width, hidden), (hidden, width)
        self.qkv, self.attn_out, self.mlp_in, self.mlp_out = (nn.Linear(*each, bias=False) for each in sizes)

    def forward(self, x):
        parts = self.qkv(self.attn_norm(x)).chunk(3 * self.heads, -1)
        for head, weight in enumerate(self.attn_out.weight.chunk(self.heads, 1)):
            output = nn.functional.scaled_dot_product_attention(*parts[head :: self.heads], is_causal=True)
            x = x + output @ weight.T
        hidden = self.mlp_in(self.mlp_norm(x))
        return x + self.mlp_out(hidden * torch.special.ndtr(hidden))
