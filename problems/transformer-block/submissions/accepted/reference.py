import torch
from torch import nn


class TransformerBlock(nn.Module):
    def __init__(self, width, heads, hidden, eps):
        super().__init__()
        self.heads = heads
        self.attn_norm = nn.LayerNorm(width, eps)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.attn_out = nn.Linear(width, width, bias=False)
        self.mlp_norm = nn.LayerNorm(width, eps)
        self.mlp_in = nn.Linear(width, hidden, bias=False)
        self.mlp_out = nn.Linear(hidden, width, bias=False)

    def forward(self, x):
        z = x + self.attend(self.attn_norm(x))
        return z + self.feed_forward(self.mlp_norm(z))

    def attend(self, x):
        batch, tokens, width = x.shape
        d = width // self.heads
        q, k, v = self.qkv(x).view(batch, tokens, 3, self.heads, d).permute(2, 0, 3, 1, 4)
        scores = q @ k.transpose(2, 3) / d**0.5
        future = torch.ones(tokens, tokens, dtype=torch.bool).triu(1)
        outputs = scores.masked_fill(future, -torch.inf).softmax(dim=-1) @ v
        merged = outputs.transpose(1, 2).reshape(batch, tokens, width)
        return self.attn_out(merged)

    def feed_forward(self, x):
        activated = nn.functional.gelu(self.mlp_in(x))
        return self.mlp_out(activated)
