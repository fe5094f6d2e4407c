import numpy as np


def roc_auc(labels, scores):
    p = sum(labels)
    if p in (0, len(labels)):
        return None
    _, which, counts = np.unique(scores, return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - (counts - 1) / 2)[which]
    return (ranks @ labels - p * (p + 1) / 2) / (p * (len(labels) - p))
