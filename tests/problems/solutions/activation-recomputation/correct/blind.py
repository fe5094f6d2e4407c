from functools import cache

n, budget = map(int, input().split())
a = list(map(int, input().split()))
t = list(map(int, input().split()))
INF = 10**18


@cache
def best(i, kept):
    """Drop the layers from i to before j and keep j: the least time, and that j."""
    if i >= n:
        return 0, n
    result = (INF, n)
    run = cost = 0
    for j in range(i, n):
        if kept + a[j] <= budget:
            total = cost + best(j + 1, kept + a[j])[0]
            if total < result[0]:
                result = (total, j)
        run += a[j]
        cost += t[j]
        if kept + run > budget:
            return result
    return (cost, n) if cost < result[0] else result


if best(0, 0)[0] >= INF:
    print(-1)
else:
    plan = [0] * n
    i = kept = 0
    while (j := best(i, kept)[1]) < n:
        plan[j] = 1
        kept += a[j]
        i = j + 1
    peak = kept = run = 0
    for size, keep in zip(a, plan, strict=True):
        if keep:
            kept += size
            run = 0
        else:
            run += size
        peak = max(peak, kept + run)
    print(best(0, 0)[0])
    print(*plan)
    print(peak)
