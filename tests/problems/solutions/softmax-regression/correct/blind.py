import numpy as np

n, d, classes, batch_size, epochs = map(int, input().split())
rate, penalty = map(float, input().split())
data = np.array([input().split() for _ in range(n)], dtype=float)
x, y = data[:, :d], data[:, d].astype(int)
w = np.zeros((d, classes))
b = np.zeros(classes)


def log_softmax(z):
    z = z - z.max(axis=1, keepdims=True)
    return z - np.log(np.exp(z).sum(axis=1, keepdims=True))


for _ in range(epochs):
    for start in range(0, n, batch_size):
        xb, yb = x[start : start + batch_size], y[start : start + batch_size]
        error = np.exp(log_softmax(xb @ w + b)) - np.eye(classes)[yb]
        dw = xb.T @ error / len(xb) + penalty * w
        db = error.mean(axis=0)
        w -= rate * dw
        b -= rate * db
loss = -log_softmax(x @ w + b)[np.arange(n), y].mean()
for c in range(classes):
    print(*(f"{v:.4f}" for v in [*w[:, c], b[c]]))
print(f"{loss:.4f}")
