from torch import nn


class SwiGLU(nn.Module):
    def __init__(self, width, multiple):
        """Sets self.gate_proj, self.up_proj and self.down_proj."""
        super().__init__()

    def forward(self, x):
        """x: (..., width) -> (..., width)"""
