import numpy as np


def sampling_probabilities(logits, temperature, k, p):
    weights = np.exp((logits - logits.max()) / temperature)
    order = np.argsort(-logits, kind="stable")
    if k > 0:
        order = order[:k]
    if p < 1:
        running = np.cumsum(weights[order] / weights[order].sum())
        order = order[: np.sum(running < p) + 1]
    out = np.zeros(len(logits))
    out[order] = weights[order]
    return out / out.sum()
