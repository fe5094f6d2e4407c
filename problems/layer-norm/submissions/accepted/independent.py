import numpy as np


def layer_and_rms_norm(x, gamma, beta, eps):
    mu = np.mean(x, axis=1, keepdims=True)
    variance = np.var(x, axis=1, keepdims=True)
    q = np.mean(np.square(x), axis=1, keepdims=True)
    layer = gamma * (x - mu) / np.sqrt(variance + eps) + beta
    rms = gamma * x / np.sqrt(q + eps)
    return layer, rms
