import math

n, d, eps, m = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n)]
near = [[j for j in range(n) if math.dist(points[i], points[j]) <= eps] for i in range(n)]
core = [len(near[i]) >= m for i in range(n)]
label = [-1] * n


def spread(i, cluster):
    label[i] = cluster
    for j in near[i]:
        if core[j] and label[j] == -1:
            spread(j, cluster)


clusters = 0
for i in range(n):
    if core[i] and label[i] == -1:
        spread(i, clusters)
        clusters += 1
for i in range(n):
    if not core[i]:
        options = [label[j] for j in near[i] if core[j]]
        label[i] = min(options, default=-1)
print(clusters, label.count(-1))
print(*label)
