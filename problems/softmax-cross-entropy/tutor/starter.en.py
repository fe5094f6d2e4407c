def cross_entropy(logits, labels):
    """logits: (n, c), labels: list of n ints -> (loss, grad of shape (n, c))"""
