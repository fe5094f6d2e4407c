import math


def floats():
    return [float(word) for word in input().split()]


def show(values):
    print(" ".join(f"{v:.4f}" for v in values))


*sizes, lam = floats()
n, d, h, c = map(int, sizes)
X = [floats() for _ in range(n)]
labels = [int(v) for v in floats()]
W1 = [floats() for _ in range(d)]
b1 = floats()
W2 = [floats() for _ in range(h)]
b2 = floats()

loss = lam / 2 * sum(v * v for row in W1 + W2 for v in row)
gW1 = [[lam * v for v in row] for row in W1]
gW2 = [[lam * v for v in row] for row in W2]
gb1 = [0.0] * h
gb2 = [0.0] * c
for x, y in zip(X, labels, strict=True):
    z = [sum(x[t] * W1[t][j] for t in range(d)) + b1[j] for j in range(h)]
    a = [max(v, 0) for v in z]
    s = [sum(a[j] * W2[j][k] for j in range(h)) + b2[k] for k in range(c)]
    top = max(s)
    total = sum(math.exp(v - top) for v in s)
    p = [math.exp(v - top) / total for v in s]
    loss += (math.log(total) + top - s[y]) / n
    ds = [(p[k] - (k == y)) / n for k in range(c)]
    for k in range(c):
        gb2[k] += ds[k]
    for j in range(h):
        for k in range(c):
            gW2[j][k] += a[j] * ds[k]
        if z[j] > 0:
            dz = sum(ds[k] * W2[j][k] for k in range(c))
            gb1[j] += dz
            for t in range(d):
                gW1[t][j] += x[t] * dz
for row in [[loss], *gW1, gb1, *gW2, gb2]:
    show(row)
