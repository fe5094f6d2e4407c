from graphlib import CycleError, TopologicalSorter

n, m = map(int, input().split())
times = list(map(int, input().split()))
inputs, outputs = [{} for _ in range(n)], [{} for _ in range(n)]
for _ in range(m):
    u, v, c = map(int, input().split())
    inputs[v][u] = outputs[u][v] = max(c, outputs[u].get(v, 0))

try:
    order = list(TopologicalSorter(dict(enumerate(inputs))).static_order())
except CycleError:
    print(-1)
else:
    # The longest path up to each operator, and from it on. The latter's length is negated, to sort first.
    heads, tails = {}, {}
    for v in order:
        heads[v] = max((heads[u] + times[u] + c for u, c in inputs[v].items()), default=0)
    for u in order[::-1]:
        length, path = min(((tails[v][0] - c, tails[v][1]) for v, c in outputs[u].items()), default=(0, []))
        tails[u] = length - times[u], [u, *path]
    length, path = min(tails.values())
    print(-length)
    print(*path)
    print(*(tails[u][0] - length - heads[u] for u in range(n)))
