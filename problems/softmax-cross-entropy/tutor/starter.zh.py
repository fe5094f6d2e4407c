def cross_entropy(logits, labels):
    """logits: (n, c)，labels: n 个整数的列表 -> (loss, 形状为 (n, c) 的 grad)"""
