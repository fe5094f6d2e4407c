import numpy as np


def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    mean, var = running_mean, running_var
    if training:
        mean, var = x.mean(axis=(0, 2)), x.var(axis=(0, 2))
        count = x.shape[0] * x.shape[2]
        unbiased = var * count / (count - 1)
        running_mean = (1 - momentum) * running_mean + momentum * mean
        running_var = (1 - momentum) * running_var + momentum * unbiased
    normalised = (x - mean[:, None]) / np.sqrt(var[:, None] + eps)
    return gamma[:, None] * normalised + beta[:, None], running_mean, running_var
