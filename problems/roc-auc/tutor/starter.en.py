def roc_auc(labels, scores):
    """labels: list of n zeros and ones, scores: (n,) -> float, or None"""
