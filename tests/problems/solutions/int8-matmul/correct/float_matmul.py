"""Stays in floats throughout, and dequantises before a numpy product."""

import numpy as np


def read():
    height = int(input().split()[0])
    return [[float(word) for word in input().split()] for _ in range(height)]


def fake_quantise(rows):
    peak = abs(rows).max(axis=1, keepdims=True)
    peak[peak == 0] = 127
    return np.around(rows * (127 / peak)) * (peak / 127)


x = fake_quantise(np.array(read()))
w = fake_quantise(np.array(read()).T).T
for row in x @ w:
    print(*(f"{y:.2f}" for y in row))
