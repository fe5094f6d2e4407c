"""Right in every step, but in single precision."""

import sys

import numpy as np

tokens = sys.stdin.read().split()
n, d = int(tokens[0]), int(tokens[1])
q, k, v = np.array(tokens[2:], dtype=np.float32).reshape(3, n, d)

scores = np.where(np.tri(n, dtype=bool), q @ k.T / d**0.5, -np.inf)
exps = np.exp(scores - scores.max(axis=1, keepdims=True))
output = exps / exps.sum(axis=1, keepdims=True) @ v

output[np.abs(output) < 0.00005] = 0
for row in output.tolist():
    print(" ".join(f"{value:.4f}" for value in row))
