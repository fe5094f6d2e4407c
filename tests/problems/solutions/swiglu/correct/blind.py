from torch import nn


class SwiGLU(nn.Module):
    def __init__(self, width, multiple):
        super().__init__()
        hidden = (8 * width // 3 + multiple - 1) // multiple * multiple
        self.gate_proj = nn.Linear(width, hidden, bias=False)
        self.up_proj = nn.Linear(width, hidden, bias=False)
        self.down_proj = nn.Linear(hidden, width, bias=False)

    def forward(self, x):
        gate = self.gate_proj(x)
        return self.down_proj(nn.functional.silu(gate) * self.up_proj(x))
