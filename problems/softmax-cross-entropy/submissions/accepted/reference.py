import numpy as np


def cross_entropy(logits, labels):
    n, classes = logits.shape
    shifted = logits - logits.max(axis=1, keepdims=True)
    total = np.exp(shifted).sum(axis=1, keepdims=True)
    probs = np.exp(shifted) / total
    log_probs = shifted - np.log(total)
    loss = -log_probs[np.arange(n), labels].mean()
    grad = (probs - np.eye(classes)[labels]) / n
    return loss, grad
