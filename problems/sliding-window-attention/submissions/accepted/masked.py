import sys

import numpy as np

n, d, w, g = map(int, input().split())
q, k, v = np.array(sys.stdin.read().split(), dtype=float).reshape(3, n, d)
i, j = np.indices((n, n))
scores = np.where((j <= i) & ((i - j < w) | (j < g)), q @ k.T / d**0.5, -np.inf)
weights = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
np.savetxt(sys.stdout, weights @ v, fmt="%.4f")
