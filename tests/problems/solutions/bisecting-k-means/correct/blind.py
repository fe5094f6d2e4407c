from itertools import combinations

n, d, k = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]


def squared(p, q):
    return sum((x - y) ** 2 for x, y in zip(p, q, strict=True))


def mean(members):
    return [sum(points[i][j] for i in members) / len(members) for j in range(d)]


def sse(members):
    centre = mean(members)
    return sum(squared(points[i], centre) for i in members)


def bisect(members):
    pairs = combinations([points[i] for i in members], 2)
    a, b = max(pairs, key=lambda pair: squared(*pair))
    before = None
    while True:
        left = [i for i in members if squared(points[i], a) <= squared(points[i], b)]
        right = [i for i in members if i not in left]
        if left == before:
            return left, right
        before = left
        a, b = mean(left), mean(right)


clusters = [list(range(n))]
for _ in range(k - 1):
    best = None
    for number, members in enumerate(clusters):
        if all(points[i] == points[members[0]] for i in members):
            continue
        left, right = bisect(members)
        gain = sse(members) - sse(left) - sse(right)
        if best is None or gain > best[0]:
            best = gain, number, left, right
    _, number, left, right = best
    clusters[number] = left
    clusters.append(right)
    print(number, len(left), len(right), f"{sum(map(sse, clusters)):.4f}")
label = {i: number for number, members in enumerate(clusters) for i in members}
print(*(label[i] for i in range(n)))
