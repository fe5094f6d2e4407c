import torch


class LoRALinear(torch.nn.Module):
    def __init__(self, base, rank, alpha):
        """Sets self.base, self.lora_a: (rank, d) and self.lora_b: (m, rank)."""
        super().__init__()

    def forward(self, x):
        """x: (..., d) -> (..., m)"""

    def merge(self):
        """Folds the adapter into self.base.weight."""

    def unmerge(self):
        """Restores self.base.weight."""
