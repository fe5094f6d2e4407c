"""Every sum is correctly rounded."""

import math
import sys

data = sys.stdin.read().split()
n, d = int(data[0]), int(data[1])
rows = [list(map(float, data[start : start + d])) for start in range(2, len(data), d)]
queries, keys, values = rows[:n], rows[n : 2 * n], rows[2 * n :]

for i, query in enumerate(queries):
    scores = [math.fsum(query[c] * key[c] for c in range(d)) / math.sqrt(d) for key in keys[: i + 1]]
    top = max(scores)
    exps = [math.exp(score - top) for score in scores]
    total = math.fsum(exps)
    row = [math.fsum(e * values[j][c] for j, e in enumerate(exps)) / total for c in range(d)]
    print(*(f"{round(x, 4) + 0.0:.4f}" for x in row))
