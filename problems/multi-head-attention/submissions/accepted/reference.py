import torch
from torch import nn


class MultiHeadAttention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.q_proj = nn.Linear(width, width)
        self.k_proj = nn.Linear(width, width)
        self.v_proj = nn.Linear(width, width)
        self.out_proj = nn.Linear(width, width)

    def forward(self, x, padding, causal):
        batch, tokens, width = x.shape
        d = width // self.heads
        q, k, v = (
            project(x).view(batch, tokens, self.heads, d).transpose(1, 2)
            for project in (self.q_proj, self.k_proj, self.v_proj)
        )
        scores = q @ k.transpose(2, 3) / d**0.5

        hidden = torch.zeros(tokens, tokens, dtype=torch.bool)
        if causal:
            hidden = torch.ones_like(hidden).triu(1)
        if padding is not None:
            hidden = hidden | padding[:, None, None, :]
        weights = scores.masked_fill(hidden, -torch.inf).softmax(dim=-1)

        outputs = weights @ v
        merged = outputs.transpose(1, 2).reshape(batch, tokens, width)
        return self.out_proj(merged), weights
