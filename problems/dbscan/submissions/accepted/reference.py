n, d, eps, least = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]


def within_reach(a, b):
    return sum((a[j] - b[j]) ** 2 for j in range(d)) <= eps * eps


neighbours = [[j for j in range(n) if within_reach(point, points[j])] for point in points]
core = [len(near) >= least for near in neighbours]
labels = [-1] * n
clusters = 0
for start in range(n):
    if not core[start] or labels[start] != -1:
        continue
    labels[start] = clusters
    stack = [start]
    while stack:
        for other in neighbours[stack.pop()]:
            if labels[other] == -1:
                labels[other] = clusters
                if core[other]:
                    stack.append(other)
    clusters += 1

print(clusters, labels.count(-1))
print(*labels)
