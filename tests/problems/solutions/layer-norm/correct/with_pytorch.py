import torch


def layer_and_rms_norm(x, gamma, beta, eps):
    layer = torch.nn.functional.layer_norm(x, x.shape[-1:], gamma, beta, eps)
    return layer, x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + eps) * gamma
