import numpy as np


def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    T, D = x.shape
    d = D // heads
    G = wk.shape[1] // d

    def split(matrix):
        return matrix.reshape(T, -1, d).transpose(1, 0, 2)

    q, k, v = split(x @ wq), split(x @ wk), split(x @ wv)
    past = 0
    if cache_k is not None:
        past = cache_k.shape[1]
        k = np.concatenate([cache_k, k], axis=1)
        v = np.concatenate([cache_v, v], axis=1)
    gap = past + np.arange(T)[:, None] - np.arange(k.shape[1])
    visible = (gap >= 0) & (gap < window)
    outputs = []
    for h in range(heads):
        g = h // (heads // G)
        scores = np.where(visible, q[h] @ k[g].T / np.sqrt(d), -np.inf)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        outputs.append(weights / weights.sum(axis=1, keepdims=True) @ v[g])
    return np.hstack(outputs) @ wo, k[:, -window:], v[:, -window:]
