import math

import torch


def sinusoidal_positions(length, d, base):
    frequencies = torch.exp(torch.arange(0, d, 2) * (-math.log(base) / d))
    angles = torch.outer(torch.arange(length), frequencies)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)[:, :d]
