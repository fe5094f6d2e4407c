import math

n, d, w, g = map(int, input().split())
rows = [[float(word) for word in input().split()] for _ in range(3 * n)]
Q, K, V = rows[:n], rows[n : 2 * n], rows[2 * n :]
for i in range(n):
    seen = [j for j in range(i + 1) if i - j < w or j < g]
    scores = [sum(Q[i][t] * K[j][t] for t in range(d)) / math.sqrt(d) for j in seen]
    top = max(scores)
    weights = [math.exp(s - top) for s in scores]
    total = sum(weights)
    out = [0.0] * d
    for j, weight in zip(seen, weights, strict=True):
        for t in range(d):
            out[t] += weight / total * V[j][t]
    print(" ".join(f"{y:.4f}" for y in out))
