from functools import cache
from itertools import combinations

n, d, k = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n)]


def squared(p, q):
    return sum((x - y) ** 2 for x, y in zip(p, q, strict=True))


def mean(members):
    return [sum(points[i][j] for i in members) / len(members) for j in range(d)]


@cache
def sse(members):
    centre = mean(members)
    return sum(squared(points[i], centre) for i in members)


@cache
def bisect(members):
    # Pairs come in the order of the tie-break, and max keeps the first of equals.
    pairs = combinations([points[i] for i in members], 2)
    a, b = max(pairs, key=lambda pair: squared(*pair))
    previous = None
    while True:
        first = tuple(i for i in members if squared(points[i], a) <= squared(points[i], b))
        second = tuple(i for i in members if i not in first)
        if first == previous:
            return first, second
        previous = first
        a, b = mean(first), mean(second)


def gain(members):
    first, second = bisect(members)
    remaining = sse(first) + sse(second)
    return sse(members) - remaining


clusters = [tuple(range(n))]
for _ in range(k - 1):
    candidates = [c for c, members in enumerate(clusters) if len({points[i] for i in members}) > 1]
    chosen = max(candidates, key=lambda c: gain(clusters[c]))
    first, second = bisect(clusters[chosen])
    clusters[chosen] = first
    clusters.append(second)
    total = sum(map(sse, clusters))
    print(chosen, len(first), len(second), f"{total:.4f}")

labels = {i: c for c, members in enumerate(clusters) for i in members}
print(*(labels[i] for i in range(n)))
