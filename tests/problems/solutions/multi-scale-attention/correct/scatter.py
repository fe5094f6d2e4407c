"""Each input row, last first, adds itself to the output rows it reaches. The gate is a tanh."""

import sys
from math import tanh
from operator import add, mul

lines = iter([[float(word) for word in line.split()] for line in sys.stdin])


def take(count):
    return [next(lines) for _ in range(count)]


def convolve(layer, x, k):
    *weights, biases = layer
    rows = [[0.0] * len(biases) for _ in range(len(x) + 1)]
    for tap in range(k):
        kernel = [line[tap::k] for line in weights]
        for position in reversed(range(len(x))):
            t = position - tap + k // 2
            if 0 <= t <= len(x):
                rows[t] = [y + sum(map(mul, w, x[position])) for y, w in zip(rows[t], kernel, strict=True)]
    return [list(map(add, row, biases)) for row in rows]


def lead(layer, vector):
    """Logit 0 minus logit 1."""
    first, second, (bias0, bias1) = layer
    return sum((first[i] - second[i]) * v for i, v in enumerate(vector)) + (bias0 - bias1)


def shares(gap):
    return (1 + tanh(gap / 2)) / 2, (1 - tanh(gap / 2)) / 2


[mode], sizes = take(2)
batch, length, width = map(int, sizes[:3])
if mode == 1:
    samples = [take(length) for _ in range(batch)]
else:
    sentences, table = take(batch), take(int(sizes[3]))
    samples = [[table[int(token)] for token in sentence] for sentence in sentences]
small = take(width + 1)
large = take(width + 1) if mode == 1 else None
gate = take(3)
heads = [take(3), take(3)] if mode == 2 else None

for x in samples:
    mean = [sum(row[i] for row in reversed(x)) * (1 / length) for i in range(width)]
    coarse = convolve(large, x, 4) if large else [mean] * (length + 1)
    fused = []
    for f, c in zip(convolve(small, x, 2), coarse, strict=True):
        a, b = shares(lead(gate, f + c))
        fused.append([f[i] * a + c[i] * b for i in range(width)])
        print(*(f"{round(v, 4) + 0.0:.4f}" for v in fused[-1]))
    if heads:
        for gap in lead(heads[0], list(map(max, *fused))), lead(heads[1], fused[-1]):
            print(int(gap < 0), *(f"{p:.4f}" for p in shares(gap)))
