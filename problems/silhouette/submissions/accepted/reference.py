import math

n, d = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]
points = [(row[:d], row[d]) for row in rows if row[d] != -1]
clusters = {}
for point, label in points:
    clusters.setdefault(label, []).append(point)


def total_distance(point, members):
    return sum(math.dist(point, member) for member in members)


def silhouette(point, label):
    own = clusters[label]
    if len(own) == 1:
        return 0.0
    a = total_distance(point, own) / (len(own) - 1)
    others = [members for other, members in clusters.items() if other != label]
    b = min(total_distance(point, members) / len(members) for members in others)
    if max(a, b) == 0:
        return 0.0
    return (b - a) / max(a, b)


scores = [silhouette(point, label) for point, label in points]
print(*(f"{score:.4f}" for score in scores))
means = []
for label in sorted(clusters):
    inside = [score for score, (_, other) in zip(scores, points, strict=True) if other == label]
    means.append(sum(inside) / len(inside))
    print(label, f"{means[-1]:.4f}")
overall = sum(scores) / len(scores)
print(f"{overall:.4f}")
