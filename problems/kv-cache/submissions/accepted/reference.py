import numpy as np


def split_heads(rows, d):
    return rows.reshape(len(rows), -1, d).transpose(1, 0, 2)


def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    tokens, width = x.shape
    d = width // heads
    q, k, v = (split_heads(x @ w, d) for w in (wq, wk, wv))
    if cache_k is not None:
        k = np.concatenate([cache_k, k], axis=1)
        v = np.concatenate([cache_v, v], axis=1)
    groups, total, _ = k.shape
    past = total - tokens

    shared = np.arange(heads) // (heads // groups)
    scores = q @ k[shared].transpose(0, 2, 1) / np.sqrt(d)
    distance = past + np.arange(tokens)[:, None] - np.arange(total)
    scores = np.where((distance >= 0) & (distance < window), scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    outputs = weights / weights.sum(axis=2, keepdims=True) @ v[shared]

    y = outputs.transpose(1, 0, 2).reshape(tokens, width) @ wo
    return y, k[:, -window:], v[:, -window:]
