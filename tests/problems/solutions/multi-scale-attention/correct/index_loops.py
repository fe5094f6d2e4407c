"""Explicit loops that follow the formulas, starting each sum from its bias."""

import math


def lines(count, kind=float):
    return [[kind(word) for word in input().split()] for _ in range(count)]


def conv(x, params, k, pad):
    out = []
    for t in range(L + 1):
        row = list(params[D])
        for r in range(k):
            src = t + r - pad
            if src < 0 or src >= L:
                continue
            for o in range(D):
                for i in range(D):
                    row[o] += params[o][i * k + r] * x[src][i]
        out.append(row)
    return out


def probabilities(params, v):
    z0, z1 = params[2]
    for i in range(len(v)):
        z0 += params[0][i] * v[i]
        z1 += params[1][i] * v[i]
    m = max(z0, z1)
    e0, e1 = math.exp(z0 - m), math.exp(z1 - m)
    return e0 / (e0 + e1), e1 / (e0 + e1)


def fmt(v):
    return format(v, ".4f").replace("-0.0000", "0.0000")


mode = int(input())
if mode == 1:
    B, L, D = map(int, input().split())
    xs = [lines(L) for _ in range(B)]
    conv2, conv4, gate = lines(D + 1), lines(D + 1), lines(3)
else:
    B, L, D, V = map(int, input().split())
    ids, emb = lines(B, int), lines(V)
    xs = [[emb[word] for word in sentence] for sentence in ids]
    conv2, gate, loc, act = lines(D + 1), lines(3), lines(3), lines(3)

for x in xs:
    F = conv(x, conv2, 2, 1)
    if mode == 1:
        C = conv(x, conv4, 4, 2)
    else:
        avg = [sum(x[t][i] / L for t in range(L)) for i in range(D)]
        C = [avg] * len(F)
    best = [-math.inf] * D
    for t in range(len(F)):
        a, b = probabilities(gate, F[t] + C[t])
        h = [a * F[t][i] + b * C[t][i] for i in range(D)]
        best = [max(best[i], h[i]) for i in range(D)]
        print(*map(fmt, h))
    if mode == 2:
        for p0, p1 in probabilities(loc, best), probabilities(act, h):
            print(0 if p0 >= p1 else 1, fmt(p0), fmt(p1))
