def grpo_advantages(rewards, groups, eps):
    """rewards: (n,), groups: list of n ints, eps: float -> advantages of shape (n,)"""
