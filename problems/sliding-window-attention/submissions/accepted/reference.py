import math

n, d, w, g = map(int, input().split())
q, k, v = ([list(map(float, input().split())) for _ in range(n)] for _ in range(3))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


for i in range(n):
    start = max(0, i - w + 1)
    seen = [*range(min(g, start)), *range(start, i + 1)]
    scores = [dot(q[i], k[j]) / math.sqrt(d) for j in seen]
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    print(*(f"{dot(weights, [v[j][c] for j in seen]) / total:.4f}" for c in range(d)))
