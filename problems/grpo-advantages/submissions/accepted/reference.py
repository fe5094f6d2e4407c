from collections import defaultdict

import numpy as np


def grpo_advantages(rewards, groups, eps):
    members = defaultdict(list)
    for index, group in enumerate(groups):
        members[group].append(index)
    advantages = np.zeros(len(rewards))
    for indices in members.values():
        if len(indices) > 1:
            own = rewards[indices]
            advantages[indices] = (own - own.mean()) / (own.std(ddof=1) + eps)
    return advantages
