import numpy as np

n, d, k, rounds = map(int, input().split())
x = np.array([input().split() for _ in range(n)], dtype=float)
centres = x[:k].copy()
for remaining in range(rounds, -1, -1):
    labels = np.linalg.norm(x[:, None] - centres, axis=2).argmin(axis=1)
    if remaining:
        for cluster in set(labels):
            centres[cluster] = x[labels == cluster].mean(axis=0)
for centre in centres:
    print(*(f"{value:.4f}" for value in centre))
print(*labels)
