import numpy as np


def grpo_advantages(rewards, groups, eps):
    ids = np.array(groups)
    out = np.zeros(len(rewards))
    for group in np.unique(ids):
        where = np.flatnonzero(ids == group)
        r = rewards[where]
        if len(r) > 1:
            out[where] = (r - r.mean()) / (r.std(ddof=1) + eps)
    return out
