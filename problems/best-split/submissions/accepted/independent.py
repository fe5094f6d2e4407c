from collections import Counter


def gini(rows):
    counts = Counter(row[-1] for row in rows)
    return 1 - sum((count / len(rows)) ** 2 for count in counts.values())


n, d, m = map(int, input().split())
samples = [list(map(int, input().split())) for _ in range(n)]
choice = None
top = 0.0
for feature in range(d):
    levels = sorted({row[feature] for row in samples})
    for i in range(1, len(levels)):
        cut = (levels[i - 1] + levels[i]) / 2
        left = [row for row in samples if row[feature] <= cut]
        right = [row for row in samples if row[feature] > cut]
        if len(left) < m or len(right) < m:
            continue
        gain = gini(samples) - (len(left) * gini(left) + len(right) * gini(right)) / n
        if gain > top + 1e-9:
            top = gain
            choice = (feature, cut)
if choice is None:
    print(-1)
else:
    print(f"{choice[0]} {choice[1]:.1f} {top:.4f}")
