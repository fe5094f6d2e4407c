import torch


def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    y = torch.nn.functional.batch_norm(x, running_mean, running_var, gamma, beta, training, momentum, eps)
    return y, running_mean, running_var
