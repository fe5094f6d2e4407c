from math import sqrt
from statistics import fmean


def grpo_advantages(rewards, groups, eps):
    rewards, advantages = rewards.tolist(), []
    for reward, group in zip(rewards, groups, strict=True):
        peers = [value for value, other in zip(rewards, groups, strict=True) if other == group]
        mean = fmean(peers)
        spread = sqrt(sum((value - mean) ** 2 for value in peers) / max(len(peers) - 1, 1))
        advantages.append((reward - mean) / (spread + eps))
    return advantages
