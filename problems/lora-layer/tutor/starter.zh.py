import torch


class LoRALinear(torch.nn.Module):
    def __init__(self, base, rank, alpha):
        """设置 self.base、self.lora_a: (rank, d) 和 self.lora_b: (m, rank)。"""
        super().__init__()

    def forward(self, x):
        """x: (..., d) -> (..., m)"""

    def merge(self):
        """把低秩分支合并进 self.base.weight。"""

    def unmerge(self):
        """还原 self.base.weight。"""
