import math


def matrix(rows):
    return [[float(word) for word in input().split()] for _ in range(rows)]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def times(a, b):
    return [[dot(row, column) for column in zip(*b, strict=True)] for row in a]


def head(row, h):
    return row[h * e : (h + 1) * e]


n, d, H, G, e = map(int, input().split())
flags = [int(word) for word in input().split()]
X = matrix(n)
Q, K, V = (times(X, matrix(d)) for _ in range(3))
WO = matrix(H * e)
joined = []
for i in range(n):
    seen = [j for j in range(i + 1) if flags[j]]
    row = []
    for h in range(H):
        g = h // (H // G)
        out = [0.0] * e
        scores = [dot(head(Q[i], h), head(K[j], g)) / math.sqrt(e) for j in seen]
        weights = [math.exp(s - max(scores)) for s in scores]
        for j, weight in zip(seen, weights, strict=True):
            for t in range(e):
                out[t] += weight / sum(weights) * head(V[j], g)[t]
        row += out
    joined.append(row)
for row in times(joined, WO):
    print(" ".join(f"{y:.4f}" for y in row))
