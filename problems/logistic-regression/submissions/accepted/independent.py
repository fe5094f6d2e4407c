import math


def probability(w, b, x):
    z = b + sum(w[j] * x[j] for j in range(len(w)))
    if z < 0:
        return math.exp(z) / (1 + math.exp(z))
    return 1 / (1 + math.exp(-z))


n, m, d, steps = map(int, input().split())
eta, lam = map(float, input().split())
train = [list(map(float, input().split())) for _ in range(n)]
w = [0.0] * d
b = 0.0
for _ in range(steps):
    grad_w = [0.0] * d
    grad_b = 0.0
    for row in train:
        error = probability(w, b, row) - row[d]
        grad_b += error
        for j in range(d):
            grad_w[j] += error * row[j]
    for j in range(d):
        w[j] -= eta * (grad_w[j] / n + lam * w[j])
    b -= eta * grad_b / n

print(" ".join(f"{v:.4f}" for v in [*w, b]))
for _ in range(m):
    p = probability(w, b, list(map(float, input().split())))
    print(1 if p >= 0.5 else 0, f"{p:.4f}")
