import heapq
from fractions import Fraction

size, width, steps = map(int, input().split())
costs = [[-int(word) for word in input().split()] for _ in range(size)]


def search(beam):
    """Yields the results that grow from a beam, whose paths begin with 0 to select the first row."""
    grown = ((cost + costs[path[-1]][t], (*path, t)) for cost, path in beam for t in range(size))
    alive = []
    for cost, path in heapq.nsmallest(width, grown):
        if path[-1] == 0 or len(path) > steps:
            yield Fraction(cost, len(path) - 1), path[1:], -cost
        else:
            alive.append((cost, path))
    if alive:
        yield from search(alive)


best = heapq.nsmallest(width, search([(0, (0,))]))
print(len(best))
for _, path, total in best:
    print(total, *path)
