import torch


class MultiHeadAttention(torch.nn.Module):
    def __init__(self, width, heads):
        """Sets self.q_proj, self.k_proj, self.v_proj and self.out_proj."""
        super().__init__()

    def forward(self, x, padding, causal):
        """x: (B, T, D), padding: (B, T) or None. Returns y: (B, T, D) and weights: (B, H, T, T)."""
