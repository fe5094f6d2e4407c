from torch import nn
from torch.nn import functional


class SwiGLU(nn.Module):
    def __init__(self, width, multiple):
        super().__init__()
        least = 8 * width // 3
        size = (least + multiple - 1) // multiple * multiple
        self.gate_proj = nn.Linear(width, size, bias=False)
        self.up_proj = nn.Linear(width, size, bias=False)
        self.down_proj = nn.Linear(size, width, bias=False)

    def forward(self, x):
        gate = self.gate_proj(x)
        up = self.up_proj(x)
        hidden = functional.silu(gate) * up
        return self.down_proj(hidden)
