def sampling_probabilities(logits, temperature, k, p):
    """logits: (n,), temperature: float, k: int, p: float -> probabilities of shape (n,)"""
