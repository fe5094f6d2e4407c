def sampling_probabilities(logits, temperature, k, p):
    """logits: (n,)，temperature: 实数，k: 整数，p: 实数 -> 形状为 (n,) 的概率"""
