import numpy as np

n, d, eps, least = map(int, input().split())
x = np.array([input().split() for _ in range(n)], dtype=int)
near = np.linalg.norm(x[:, None] - x, axis=2) <= eps
to_core = near & (near.sum(axis=1) >= least)
# Each point takes the least index that its core neighbours have, until nothing changes.
first = np.arange(n)
for _ in range(n):
    first = np.where(to_core, first, n).min(axis=1)
roots = sorted(set(first) - {n})
print(len(roots), (first == n).sum())
print(*(roots.index(root) if root < n else -1 for root in first))
