import sys

import numpy as np

n, d, heads, groups, e = map(int, input().split())
allowed = np.tri(n, dtype=bool) & (np.array(input().split()) == "1")
x, wq, wk, wv, wo = (np.loadtxt([input() for _ in range(rows)], ndmin=2) for rows in (n, d, d, d, heads * e))
q = (x @ wq).reshape(n, groups, -1, e)
k, v = (x @ wk).reshape(n, groups, e), (x @ wv).reshape(n, groups, e)
scores = np.where(allowed, np.einsum("igre,jge->grij", q, k) / e**0.5, -1e30)
weights = np.exp(scores - scores.max(-1, keepdims=True))
weights = weights / weights.sum(-1, keepdims=True) * allowed
np.savetxt(sys.stdout, np.einsum("grij,jge->igre", weights, v).reshape(n, -1) @ wo, fmt="%.4f")
