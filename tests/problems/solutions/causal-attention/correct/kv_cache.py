"""One numpy row at a time, with the scale shared between queries and keys."""

import sys

import numpy as np

n, d = map(int, sys.stdin.readline().split())
q, k, v = np.split(np.loadtxt(sys.stdin, ndmin=2), 3)
q, k = q / d**0.25, k / d**0.25

for t in range(1, n + 1):
    scores = (k[:t] * q[t - 1]).sum(axis=1)
    row = np.average(v[:t], axis=0, weights=np.exp(scores - scores.max()))
    print(*(f"{x:z.4f}" for x in row))
