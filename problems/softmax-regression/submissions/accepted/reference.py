import numpy as np

n, d, classes, batch_size, epochs = map(int, input().split())
rate, penalty = map(float, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=float)
x, y = rows[:, :d], rows[:, d].astype(int)
one_hot = np.eye(classes)[y]


def log_softmax(z):
    shifted = z - z.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


w, b = np.zeros((classes, d)), np.zeros(classes)
for _ in range(epochs):
    for start in range(0, n, batch_size):
        batch, targets = x[start : start + batch_size], one_hot[start : start + batch_size]
        p = np.exp(log_softmax(batch @ w.T + b))
        errors = p - targets
        size = len(batch)
        w = w - rate * (errors.T @ batch / size + penalty * w)
        b = b - rate * errors.sum(axis=0) / size

log_p = log_softmax(x @ w.T + b)
loss = -log_p[np.arange(n), y].mean()
for row in np.column_stack([w, b]):
    print(*(f"{value:.4f}" for value in row))
print(f"{loss:.4f}")
