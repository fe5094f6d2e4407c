import numpy as np

n, d = map(int, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=int)
rows = rows[rows[:, d] >= 0]
x = rows[:, :d]
labels, index, sizes = np.unique(rows[:, d], return_inverse=True, return_counts=True)
member = index[:, None] == np.arange(len(labels))
totals = np.linalg.norm(x[:, None] - x, axis=2) @ member
a = totals[member] / np.maximum(sizes[index] - 1, 1)
b = np.where(member, np.inf, totals / sizes).min(axis=1)
larger = np.maximum(a, b)
scores = np.divide(b - a, larger, out=np.zeros(len(x)), where=(larger > 0) & (sizes[index] > 1))
print(*(f"{score:.4f}" for score in scores))
for label, mean in zip(labels, scores @ member / sizes, strict=True):
    print(label, f"{mean:.4f}")
print(f"{scores.mean():.4f}")
