from fractions import Fraction

import numpy as np

n, d, least = map(int, input().split())
table = np.array([input().split() for _ in range(n)], dtype=int)


def purity(counts):
    return Fraction(int(counts @ counts), int(counts.sum()))


splits = []
for feature in range(d):
    rows = table[table[:, feature].argsort()]
    counts = np.eye(5, dtype=int)[rows[:, d]].cumsum(axis=0)
    for size in range(least, n - least + 1):
        low, high = rows[size - 1 : size + 1, feature]
        left, whole = counts[size - 1], counts[-1]
        gain = (purity(left) + purity(whole - left) - purity(whole)) / n
        if low < high and gain > 0:
            splits.append((-gain, feature, (low + high) / 2))
if splits:
    loss, feature, threshold = min(splits)
    print(feature, f"{threshold:.1f} {float(-loss):.4f}")
else:
    print(-1)
