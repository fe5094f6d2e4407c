import numpy as np

*sizes, decay = map(float, input().split())
n, d, h, c = map(int, sizes)
x, y, w1, b1, w2, b2 = (np.loadtxt([input() for _ in range(rows)], ndmin=2) for rows in (n, 1, d, 1, h, 1))
target = np.eye(c)[y[0].astype(int)]
a = np.maximum(x @ w1 + b1, 0)
s = a @ w2 + b2
log_p = s - np.logaddexp.reduce(s, axis=1, keepdims=True)
loss = -(log_p * target).sum() / n + decay * ((w1**2).sum() + (w2**2).sum()) / 2
g = (np.exp(log_p) - target) / n
back = g @ w2.T * (a > 0)
for row in [[loss], *(x.T @ back + decay * w1), back.sum(0), *(a.T @ g + decay * w2), g.sum(0)]:
    print(*(f"{round(float(value), 4) + 0.0:.4f}" for value in row))
