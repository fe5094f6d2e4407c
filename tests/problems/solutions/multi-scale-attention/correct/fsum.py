"""Correctly rounded sums, and a sigmoid in place of each softmax."""

from math import exp, fsum
from operator import mul


def read(count):
    return [list(map(float, input().split())) for _ in range(count)]


def affine(layer, vector):
    return [fsum([*map(mul, layer[o], vector), bias]) for o, bias in enumerate(layer[-1])]


def sigmoid(z):
    return 1 / (1 + exp(-z)) if z >= 0 else exp(z) / (1 + exp(z))


def convolve(layer, x, k):
    channels = [[0] * (k // 2) + list(channel) + [0] * (k // 2) for channel in zip(*x, strict=True)]
    return [affine(layer, [v for channel in channels for v in channel[t : t + k]]) for t in range(len(x) + 1)]


def blend(fine, coarse):
    z0, z1 = affine(gate, fine + coarse)
    a = sigmoid(z0 - z1)
    row = [c + a * (f - c) for f, c in zip(fine, coarse, strict=True)]
    print(*(f"{v:z.4f}" for v in row))
    return row


mode = int(input())
batch, length, width, *rest = map(int, input().split())
if mode == 1:
    samples = [read(length) for _ in range(batch)]
    small, large, gate = read(width + 1), read(width + 1), read(3)
    for x in samples:
        for pair in zip(convolve(small, x, 2), convolve(large, x, 4), strict=True):
            blend(*pair)
else:
    sentences, table = read(batch), read(rest[0])
    small, gate, location, action = read(width + 1), read(3), read(3), read(3)
    for sentence in sentences:
        x = [table[int(token)] for token in sentence]
        mean = [fsum(channel) / length for channel in zip(*x, strict=True)]
        rows = [blend(fine, mean) for fine in convolve(small, x, 2)]
        for z0, z1 in affine(location, list(map(max, *rows))), affine(action, rows[length]):
            print(int(z1 > z0), f"{sigmoid(z0 - z1):.4f} {sigmoid(z1 - z0):.4f}")
