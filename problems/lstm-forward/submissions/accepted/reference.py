import math


def read_rows(count):
    return [list(map(float, input().split())) for _ in range(count)]


steps, d, m = map(int, input().split())
w, u = read_rows(4 * m), read_rows(4 * m)
b, h, c = read_rows(3)
inputs = read_rows(steps)


def dot(row, vector):
    return sum(p * q for p, q in zip(row, vector, strict=True))


def sigmoid(value):
    return 1 / (1 + math.exp(-value))


for x in inputs:
    previous = h.copy()
    for j in range(m):
        i, f, g, o = (dot(w[k], x) + dot(u[k], previous) + b[k] for k in range(j, 4 * m, m))
        cell = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
        h[j] = sigmoid(o) * math.tanh(cell)
        c[j] = cell
    print(*(f"{value:.4f}" for value in h))
print(*(f"{value:.4f}" for value in c))
