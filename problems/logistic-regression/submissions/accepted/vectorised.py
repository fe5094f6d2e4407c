import numpy as np

n, m, d, steps = map(int, input().split())
rate, penalty = map(float, input().split())
x = np.array([input().split() for _ in range(n)], dtype=float)
y = x[:, d].copy()
x[:, d] = 1
queries = np.array([[*input().split(), 1] for _ in range(m)], dtype=float)
theta, decay = np.zeros(d + 1), np.array([1 - rate * penalty] * d + [1])
for _ in range(steps):
    theta = decay * theta - rate / n * x.T @ ((1 + np.tanh(x @ theta / 2)) / 2 - y)
print(*(f"{value:.4f}" for value in theta))
for z in queries @ theta:
    print(int(z >= 0), f"{(1 + np.tanh(z / 2)) / 2:.4f}")
