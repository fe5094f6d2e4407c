import math


def floats():
    return [float(word) for word in input().split()]


def sigmoid(v):
    return 1 / (1 + math.exp(-v))


def show(values):
    print(" ".join(f"{v:.4f}" for v in values))


T, d, m = map(int, input().split())
W = [floats() for _ in range(4 * m)]
U = [floats() for _ in range(4 * m)]
b = floats()
h = floats()
c = floats()
for _ in range(T):
    x = floats()
    z = b[:]
    for r in range(4 * m):
        z[r] += sum(W[r][t] * x[t] for t in range(d)) + sum(U[r][t] * h[t] for t in range(m))
    for j in range(m):
        i, f, g, o = z[j::m]
        c[j] = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
        h[j] = sigmoid(o) * math.tanh(c[j])
    show(h)
show(c)
