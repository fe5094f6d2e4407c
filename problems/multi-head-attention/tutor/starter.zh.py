import torch


class MultiHeadAttention(torch.nn.Module):
    def __init__(self, width, heads):
        """设置 self.q_proj、self.k_proj、self.v_proj 和 self.out_proj。"""
        super().__init__()

    def forward(self, x, padding, causal):
        """x: (B, T, D)，padding: (B, T) 或 None。返回 y: (B, T, D) 和 weights: (B, H, T, T)。"""
