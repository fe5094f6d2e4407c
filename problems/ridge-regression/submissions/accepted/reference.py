import numpy as np

header = input().split()
n, m, d = map(int, header[:3])
penalty = float(header[3])
samples = np.array([input().split() for _ in range(n)], dtype=float)
queries = np.array([input().split() for _ in range(m)], dtype=float)
x, y = samples[:, :d], samples[:, d]

a = np.column_stack([x, np.ones(n)])
gram = a.T @ a
system = gram + penalty * np.diag([1] * d + [0])
moments = a.T @ y
theta = np.linalg.solve(system, moments)
predictions = queries @ theta[:d] + theta[d]

print(*(f"{value:.4f}" for value in theta))
for value in predictions:
    print(f"{value:.4f}")
