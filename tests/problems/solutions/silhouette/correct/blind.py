import math

n, d = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]
rows = [row for row in rows if row[-1] != -1]
clusters = {}
for *point, label in rows:
    clusters.setdefault(label, []).append(point)

scores = []
by_label = {label: [] for label in clusters}
for *point, label in rows:
    own = clusters[label]
    score = 0.0
    if len(own) > 1:
        a = sum(math.dist(point, q) for q in own) / (len(own) - 1)
        b = min(
            sum(math.dist(point, q) for q in members) / len(members)
            for other, members in clusters.items()
            if other != label
        )
        if max(a, b) > 0:
            score = (b - a) / max(a, b)
    scores.append(score)
    by_label[label].append(score)

print(*(f"{s:.4f}" for s in scores))
for label in sorted(by_label):
    print(label, f"{sum(by_label[label]) / len(by_label[label]):.4f}")
print(f"{sum(scores) / len(scores):.4f}")
