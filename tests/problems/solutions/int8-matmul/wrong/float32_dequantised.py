"""Single precision, dequantising before the product."""

import numpy as np


def read():
    height = int(input().split()[0])
    return [[float(word) for word in input().split()] for _ in range(height)]


def fake_quantise(vector):
    scale = abs(vector).max() / np.float32(127) or np.float32(1)
    return np.round(vector / scale) * scale


x = np.array([fake_quantise(row) for row in np.float32(read())])
w = np.array([fake_quantise(column) for column in np.float32(read()).T])
for row in x:
    print(*(f"{y:.2f}" for y in (w * row).sum(axis=1).tolist()))
