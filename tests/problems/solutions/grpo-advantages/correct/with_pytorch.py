import torch


def grpo_advantages(rewards, groups, eps):
    ids = torch.tensor(groups)
    out = torch.zeros_like(rewards)
    for group in set(groups):
        r = rewards[ids == group]
        if r.numel() > 1:
            out[ids == group] = (r - r.mean()) / (r.std() + eps)
    return out
