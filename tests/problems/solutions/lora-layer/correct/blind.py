import torch
from torch import nn


class LoRALinear(nn.Module):
    def __init__(self, base, rank, alpha):
        super().__init__()
        self.base = base
        base.requires_grad_(False)
        self.lora_a = nn.Parameter(torch.randn(rank, base.in_features))
        self.lora_b = nn.Parameter(torch.zeros(base.out_features, rank))
        self.scale = alpha / rank
        self.merged = False

    def forward(self, x):
        if self.merged:
            return self.base(x)
        return self.base(x) + self.scale * x @ self.lora_a.T @ self.lora_b.T

    def merge(self):
        if not self.merged:
            self.base.weight.data += self.scale * self.lora_b @ self.lora_a
            self.merged = True

    def unmerge(self):
        if self.merged:
            self.base.weight.data -= self.scale * self.lora_b @ self.lora_a
            self.merged = False
