"""Forms the whole weight in each pass, and unmerges from a copy."""

import torch
from torch import nn


class LoRALinear(nn.Module):
    def __init__(self, base, rank, alpha):
        super().__init__()
        self.base, self.rank, self.alpha, self.original = base, rank, alpha, None
        for parameter in base.parameters():
            parameter.requires_grad = False
        m, d = base.weight.shape
        self.lora_a = nn.Parameter(nn.init.kaiming_uniform_(base.weight.new_empty(rank, d)))
        self.lora_b = nn.Parameter(base.weight.new_zeros(m, rank))

    def whole_weight(self):
        if self.original is not None:
            return self.base.weight
        return torch.addmm(self.base.weight, self.lora_b, self.lora_a, alpha=self.alpha / self.rank)

    def forward(self, x):
        return nn.functional.linear(x, self.whole_weight(), self.base.bias)

    def merge(self):
        if self.original is None:
            self.base.weight.data, self.original = self.whole_weight().detach(), self.base.weight.data

    def unmerge(self):
        if self.original is not None:
            self.base.weight.data, self.original = self.original, None
