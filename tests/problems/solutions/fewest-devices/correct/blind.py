import heapq

n, percent, target = map(int, input().split())
bursts = [tuple(map(int, input().split())) for _ in range(n)]
bursts.sort(key=lambda burst: burst[0])
total = sum(c for _, c, _ in bursts)
rank = (percent * total + 99) // 100


def percentile(k):
    free = [0] * k
    latencies = []
    for a, c, t in bursts:
        for _ in range(c):
            end = max(free[0], a) + t
            heapq.heapreplace(free, end)
            latencies.append(end - a)
    latencies.sort()
    return latencies[rank - 1]


if percentile(total) > target:
    print(-1)
else:
    low, high = 1, total
    while low < high:
        mid = (low + high) // 2
        if percentile(mid) <= target:
            high = mid
        else:
            low = mid + 1
    print(low, percentile(low))
