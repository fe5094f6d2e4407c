import numpy as np


def read_matrix(rows):
    return np.array([input().split() for _ in range(rows)], dtype=float)


*sizes, decay = map(float, input().split())
n, d, h, c = map(int, sizes)
x = read_matrix(n)
labels = list(map(int, input().split()))
w1, b1 = read_matrix(d), read_matrix(1)
w2, b2 = read_matrix(h), read_matrix(1)

z = x @ w1 + b1
active = np.maximum(z, 0)
scores = active @ w2 + b2
shifted = scores - scores.max(axis=1, keepdims=True)
log_probs = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
probs = np.exp(log_probs)
cross_entropy = -log_probs[range(n), labels].mean()
loss = cross_entropy + decay / 2 * (np.sum(w1**2) + np.sum(w2**2))

d_scores = (probs - np.eye(c)[labels]) / n
dw2 = active.T @ d_scores + decay * w2
db2 = d_scores.sum(axis=0)
d_z = (d_scores @ w2.T) * (z > 0)
dw1 = x.T @ d_z + decay * w1
db1 = d_z.sum(axis=0)

for row in [[loss], *dw1, db1, *dw2, db2]:
    print(" ".join(f"{value:.4f}" for value in row))
