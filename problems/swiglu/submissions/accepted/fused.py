"""Does both projections in one product, and writes the sigmoid by tanh."""

import torch


class SwiGLU(torch.nn.Module):
    def __init__(self, width, multiple):
        super().__init__()
        size = int(2 / 3 * 4 * width + 1e-9)
        size += -size % multiple
        self.down_proj = torch.nn.Linear(size, width, bias=False)
        self.gate_proj, self.up_proj = (torch.nn.Linear(width, size, bias=False) for _ in range(2))

    def forward(self, x):
        gate, up = (x @ torch.cat([self.gate_proj.weight, self.up_proj.weight]).T).chunk(2, dim=-1)
        return (gate * up * (1 + torch.tanh(gate / 2)) / 2) @ self.down_proj.weight.T
