from itertools import groupby


def roc_auc(labels, scores):
    positives = sum(labels)
    negatives = len(labels) - positives
    if positives == 0 or negatives == 0:
        return None
    examples = sorted(zip(scores.tolist(), labels, strict=True), key=lambda example: example[0])
    earned = below = 0
    for _, group in groupby(examples, key=lambda pair: pair[0]):
        tied = [label for _, label in group]
        earned += tied.count(1) * (below + tied.count(0) / 2)
        below += tied.count(0)
    return earned / (positives * negatives)
