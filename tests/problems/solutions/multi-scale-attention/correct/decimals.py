"""Decimal arithmetic: a check on the answers that owes nothing to doubles."""

from decimal import Decimal
from operator import mul


def read(count):
    return [list(map(Decimal, input().split())) for _ in range(count)]


def apply(layer, vector):
    return [sum(map(mul, layer[o], vector), bias) for o, bias in enumerate(layer[-1])]


def softmax(logits):
    exps = [z.exp() for z in logits]  # a Decimal's exponent has room for any logit here
    return [e / sum(exps) for e in exps]


def convolve(layer, x, k):
    def at(t, i):
        return x[t][i] if t in range(L) else 0

    return [apply(layer, [at(t + n % k - k // 2, n // k) for n in range(D * k)]) for t in range(L + 1)]


mode = int(input())
B, L, D, *V = map(int, input().split())
if mode == 1:
    samples = [read(L) for _ in range(B)]
    small, large, gate = read(D + 1), read(D + 1), read(3)
else:
    sentences, table = read(B), read(*V)
    samples = [[table[int(token)] for token in sentence] for sentence in sentences]
    small, gate, location, action = read(D + 1), read(3), read(3), read(3)

for x in samples:
    mean = [sum(column) / L for column in zip(*x, strict=True)]
    coarse_rows = convolve(large, x, 4) if mode == 1 else [mean] * (L + 1)
    rows = []
    for fine, coarse in zip(convolve(small, x, 2), coarse_rows, strict=True):
        a, b = softmax(apply(gate, fine + coarse))
        rows.append([a * fine[i] + b * coarse[i] for i in range(D)])
        print(*(f"{v:z.4f}" for v in rows[-1]))
    if mode == 2:
        for logits in apply(location, list(map(max, *rows))), apply(action, rows[L]):
            print(logits.index(max(logits)), *(f"{p:.4f}" for p in softmax(logits)))
