"""Whole matrices in numpy, with the two scales multiplied together first."""

import sys

import numpy as np

data = np.array(sys.stdin.read().split(), dtype=float)
M, K = int(data[0]), int(data[1])
X = data[2 : 2 + M * K].reshape(M, K)
W = data[4 + M * K :].reshape(K, -1)


def scales(A, axis):
    s = np.max(np.abs(A), axis=axis) / 127.0
    s[s == 0] = 1.0
    return s


def to_int8(A):
    return np.round(A).clip(-127, 127).astype(np.int32)


sx = scales(X, 1)
sw = scales(W, 0)
qx = to_int8(X / sx[:, None])
qw = to_int8(W / sw[None, :])
Y = np.matmul(qx, qw) * np.outer(sx, sw)

for row in Y:
    print(*[f"{y:.2f}" for y in row])
