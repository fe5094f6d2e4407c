import numpy as np


def roc_auc(labels, scores):
    y = np.array(labels)
    positives = scores[y == 1]
    negatives = np.sort(scores[y == 0])
    if len(positives) == 0 or len(negatives) == 0:
        return None
    below = np.searchsorted(negatives, positives, side="left")
    equal = np.searchsorted(negatives, positives, side="right") - below
    points = below.sum() + 0.5 * equal.sum()
    return points / (len(positives) * len(negatives))
