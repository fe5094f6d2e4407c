import torch


def adamw_step(param, grad, m, v, step, lr, betas, eps, weight_decay):
    b1, b2 = betas
    param.mul_(1 - lr * weight_decay)
    m.mul_(b1).add_(grad, alpha=1 - b1)
    v.mul_(b2).addcmul_(grad, grad, value=1 - b2)
    param.addcdiv_(m, torch.sqrt(v / (1 - b2**step)) + eps, value=-lr / (1 - b1**step))
    return param, m, v
