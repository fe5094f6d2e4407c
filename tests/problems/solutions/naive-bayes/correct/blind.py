import numpy as np

*sizes, alpha = input().split()
n, m, size = map(int, sizes)
alpha = float(alpha)
rows = np.array([list(map(int, input().split())) for _ in range(n)])
queries = np.array([list(map(int, input().split())) for _ in range(m)])
x, y = rows[:, :-1], rows[:, -1]
labels = np.unique(y)
prior = np.array([(y == c).sum() / n for c in labels])
counts = np.array([x[y == c].sum(axis=0) for c in labels])
theta = (counts + alpha) / (counts.sum(axis=1, keepdims=True) + alpha * size)
scores = np.log(prior) + queries @ np.log(theta).T
for s in scores:
    best = np.argmax(s > s.max() - 1e-9)
    p = np.exp(s - s.max())
    p /= p.sum()
    print(labels[best], f"{p[best]:.4f}")
