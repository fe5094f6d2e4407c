import math


def median(values):
    if not values:
        return 0
    ordered = sorted(values)
    half = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[half]
    return (ordered[half - 1] + ordered[half]) / 2


n, d = map(int, input().split())
table = [[int(field) if field else None for field in input().strip().split(",")] for _ in range(n)]
for j in range(d):
    present = [row[j] for row in table if row[j] is not None]
    filler = median(present)
    filled = [filler if row[j] is None else row[j] for row in table]
    mu = sum(filled) / n
    sigma = math.sqrt(sum((v - mu) ** 2 for v in filled) / n)
    for i in range(n):
        table[i][j] = (filled[i] - mu) / sigma if sigma > 0 else 0.0
for row in table:
    print(" ".join(f"{z:.4f}" for z in row))
