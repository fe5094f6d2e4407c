n, d, k, rounds = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]


def nearest(point, centres):
    distances = [sum((point[j] - centre[j]) ** 2 for j in range(d)) for centre in centres]
    return distances.index(min(distances))


centres = points[:k]
for _ in range(rounds):
    labels = [nearest(point, centres) for point in points]
    for cluster in range(k):
        members = [points[i] for i in range(n) if labels[i] == cluster]
        if members:
            centres[cluster] = [sum(column) / len(members) for column in zip(*members, strict=True)]

for centre in centres:
    print(*(f"{value:.4f}" for value in centre))
print(*(nearest(point, centres) for point in points))
