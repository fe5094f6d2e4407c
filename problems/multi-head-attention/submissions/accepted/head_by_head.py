import torch


class MultiHeadAttention(torch.nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.size = width // heads
        for name in ("q", "k", "v", "out"):
            self.add_module(f"{name}_proj", torch.nn.Linear(width, width))

    def forward(self, x, padding, causal):
        places = torch.arange(x.shape[1])
        seen = (places <= places[:, None]) | (not causal)
        if padding is not None:
            seen = seen & ~padding.unsqueeze(1)
        parts = (layer(x).split(self.size, -1) for layer in (self.q_proj, self.k_proj, self.v_proj))
        outputs, weights = [], []
        for q, k, v in zip(*parts, strict=True):
            scores = torch.einsum("bid,bjd->bij", q * self.size**-0.5, k) + seen.double().log()
            weights.append((scores - scores.amax(-1, keepdim=True)).log_softmax(-1).exp())
            outputs.append(weights[-1].bmm(v))
        return self.out_proj(torch.cat(outputs, -1)), torch.stack(weights, 1)
