"""Scales the query first, masks with -1e9, and takes the softmax through its logarithm."""

import math
import sys

data = sys.stdin.read().split()
n, d = int(data[0]), int(data[1])
rows = [list(map(float, data[start : start + d])) for start in range(2, len(data), d)]
queries, keys, values = rows[:n], rows[n : 2 * n], rows[2 * n :]

for i in range(n):
    query = [x / math.sqrt(d) for x in queries[i]]
    scores = [sum(query[c] * keys[j][c] for c in range(d)) - 1e9 * (j > i) for j in range(n)]
    top = max(scores)
    log_total = math.log(sum(math.exp(score - top) for score in scores))
    weights = [math.exp(score - top - log_total) for score in scores]
    print(*(f"{sum(weights[j] * values[j][c] for j in range(n)):z.4f}" for c in range(d)))
