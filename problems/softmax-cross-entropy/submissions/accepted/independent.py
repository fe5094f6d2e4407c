import numpy as np


def cross_entropy(logits, labels):
    n, c = logits.shape
    target = np.eye(c)[labels]
    z = logits - np.max(logits, axis=1, keepdims=True)
    total = np.sum(np.exp(z), axis=1, keepdims=True)
    p = np.exp(z) / total
    log_p = z - np.log(total)
    loss = -np.sum(log_p[target == 1]) / n
    return loss, (p - target) / n
