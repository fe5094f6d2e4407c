def roc_auc(labels, scores):
    """labels: 由 0 和 1 组成的列表，scores: (n,) -> 实数或 None"""
