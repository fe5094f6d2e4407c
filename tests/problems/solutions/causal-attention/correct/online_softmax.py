"""One pass over the keys, rescaling whenever the maximum grows, as FlashAttention does."""

import math
import sys

data = sys.stdin.read().split()
n, d = int(data[0]), int(data[1])
rows = [list(map(float, data[start : start + d])) for start in range(2, len(data), d)]
queries, keys, values = rows[:n], rows[n : 2 * n], rows[2 * n :]

for i in range(n):
    top, total, acc = -math.inf, 0.0, [0.0] * d
    for j in range(i + 1):
        score = sum(queries[i][c] * keys[j][c] for c in range(d)) / math.sqrt(d)
        new_top = max(top, score)
        shrink, weight = math.exp(top - new_top), math.exp(score - new_top)
        total = total * shrink + weight
        acc = [acc[c] * shrink + weight * values[j][c] for c in range(d)]
        top = new_top
    print(*(f"{x / total:z.4f}" for x in acc))
