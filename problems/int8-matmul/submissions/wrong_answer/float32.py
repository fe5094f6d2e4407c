"""Right in every step, but in single precision."""

import numpy as np


def read_matrix():
    rows, _ = map(int, input().split())
    return np.array([input().split() for _ in range(rows)], dtype=np.float32)


def quantise(matrix, axis):
    peak = np.abs(matrix).max(axis=axis, keepdims=True)
    scale = np.where(peak == 0, 1, peak / 127)
    return np.clip(np.rint(matrix / scale), -127, 127).astype(np.int32), scale


qx, x_scales = quantise(read_matrix(), axis=1)
qw, w_scales = quantise(read_matrix(), axis=0)
y = (qx @ qw).astype(np.float32) * x_scales * w_scales
for row in y.tolist():
    print(" ".join(f"{value:.2f}" for value in row))
