import torch


class TransformerBlock(torch.nn.Module):
    def __init__(self, width, heads, hidden, eps):
        """设置 self.attn_norm、self.qkv、self.attn_out、self.mlp_norm、self.mlp_in 和 self.mlp_out。"""
        super().__init__()

    def forward(self, x):
        """x: (B, T, D) -> (B, T, D)"""
