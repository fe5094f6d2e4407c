import numpy as np

*sizes, penalty = input().split()
n, m, d = map(int, sizes)
table = np.array([input().split() for _ in range(n)], dtype=float)
means = table.mean(axis=0)
table -= means
u, s, vt = np.linalg.svd(table[:, :d], full_matrices=False)
w = vt.T @ (s / (s * s + float(penalty)) * (u.T @ table[:, d]))
b = means[d] - means[:d] @ w
print(*(f"{value:.4f}" for value in [*w, b]))
for _ in range(m):
    print(f"{np.array(input().split(), dtype=float) @ w + b:.4f}")
