import numpy as np


def layer_and_rms_norm(x, gamma, beta, eps):
    centred = x - x.mean(axis=1, keepdims=True)
    variance = x.var(axis=1, keepdims=True)
    layer = gamma * centred / np.sqrt(variance + eps) + beta
    mean_square = (x * x).mean(axis=1, keepdims=True)
    rms = gamma * x / np.sqrt(mean_square + eps)
    return layer, rms
