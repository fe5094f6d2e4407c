import torch


def apply_rope(x, positions, base, interleaved):
    d = x.shape[-1]
    angles = torch.outer(torch.tensor(positions), 1 / base ** (torch.arange(0, d, 2) / d))
    a, b = (x[..., ::2], x[..., 1::2]) if interleaved else x.chunk(2, dim=-1)
    turned = torch.complex(a, b) * torch.exp(1j * angles)
    return torch.stack([turned.real, turned.imag], dim=-1 if interleaved else -2).flatten(-2)
