import torch
from torch import nn


class TransformerBlock(nn.Module):
    def __init__(self, width, heads, hidden, eps):
        super().__init__()
        self.heads = heads
        self.attn_norm = nn.LayerNorm(width, eps=eps)
        self.mlp_norm = nn.LayerNorm(width, eps=eps)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.attn_out = nn.Linear(width, width, bias=False)
        self.mlp_in = nn.Linear(width, hidden, bias=False)
        self.mlp_out = nn.Linear(hidden, width, bias=False)

    def forward(self, x):
        b, t, width = x.shape
        d = width // self.heads
        q, k, v = self.qkv(self.attn_norm(x)).view(b, t, 3, self.heads, d).permute(2, 0, 3, 1, 4)
        scores = q @ k.transpose(-1, -2) / d**0.5
        scores = scores.masked_fill(torch.ones(t, t, dtype=torch.bool).triu(1), -torch.inf)
        heads = scores.softmax(-1) @ v
        z = x + self.attn_out(heads.transpose(1, 2).reshape(b, t, width))
        return z + self.mlp_out(nn.functional.gelu(self.mlp_in(self.mlp_norm(z))))
