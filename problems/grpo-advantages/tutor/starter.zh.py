def grpo_advantages(rewards, groups, eps):
    """rewards: (n,)，groups: n 个整数的列表，eps: 实数 -> 形状为 (n,) 的优势"""
