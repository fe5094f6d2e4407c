import numpy as np

n, m, d, k = map(int, input().split())
table = np.array([input().split() for _ in range(n)], dtype=int)
for _ in range(m):
    distances = np.linalg.norm(table[:, :d] - np.array(input().split(), dtype=int), axis=1)
    labels = table[np.argsort(distances, kind="stable")[:k], d]
    counts = np.bincount(labels)[labels]
    print(labels[counts.argmax()], counts.max())
