import numpy as np


def softmax(z):
    weights = np.exp(z - z.max())
    return weights / weights.sum()


def sampling_probabilities(logits, temperature, k, p):
    scaled = logits / temperature
    order = np.argsort(-logits, kind="stable")
    if k > 0:
        order = order[:k]
    if p < 1:
        sums = np.cumsum(softmax(scaled[order]))
        order = order[: np.count_nonzero(sums < p) + 1]
    result = np.zeros(len(logits))
    result[order] = softmax(scaled[order])
    return result
