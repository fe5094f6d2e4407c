"""Whole matrices in numpy, with -inf written over the future."""

import numpy as np

n, d = map(int, input().split())
Q = np.array([list(map(float, input().split())) for _ in range(n)])
K = np.array([list(map(float, input().split())) for _ in range(n)])
V = np.array([list(map(float, input().split())) for _ in range(n)])

S = np.einsum("id,jd->ij", Q, K) * d**-0.5
future = np.triu(np.ones((n, n)), k=1) == 1
masked = np.where(future, -np.inf, S)
P = np.exp(masked - np.max(masked, axis=-1)[:, None])
out = np.dot(P, V) / np.sum(P, axis=-1)[:, None]

for row in out:
    print(*[f"{0 if abs(x) < 5e-5 else x:.4f}" for x in row])
