from torch import nn


class SwiGLU(nn.Module):
    def __init__(self, width, multiple):
        """设置 self.gate_proj、self.up_proj 和 self.down_proj。"""
        super().__init__()

    def forward(self, x):
        """x: (..., width) -> (..., width)"""
