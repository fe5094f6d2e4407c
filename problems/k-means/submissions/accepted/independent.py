import math


def closest(point, centres):
    distances = [math.dist(point, centre) for centre in centres]
    return distances.index(min(distances))


n, d, k, rounds = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n)]
centres = points[:k]
for _ in range(rounds):
    owners = [closest(point, centres) for point in points]
    for c in range(k):
        members = [points[i] for i in range(n) if owners[i] == c]
        if members:
            centres[c] = [sum(p[j] for p in members) / len(members) for j in range(d)]

for centre in centres:
    print(" ".join(f"{value:.4f}" for value in centre))
print(*[closest(point, centres) for point in points])
