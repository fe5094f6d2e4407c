import heapq

n, percent, target = map(int, input().split())
bursts = [tuple(map(int, input().split())) for _ in range(n)]
bursts.sort(key=lambda burst: burst[0])
total = sum(count for _, count, _ in bursts)
rank = (percent * total + 99) // 100


def latencies_with(devices):
    free_at, latencies = [0] * devices, []
    for arrival, count, time in bursts:
        for _ in range(count):
            finish = max(free_at[0], arrival) + time
            heapq.heapreplace(free_at, finish)
            latencies.append(finish - arrival)
    return latencies


def percentile(devices):
    return sorted(latencies_with(devices))[rank - 1]


low, high = 1, total
if percentile(high) > target:
    print(-1)
else:
    while low < high:
        middle = (low + high) // 2
        if percentile(middle) <= target:
            high = middle
        else:
            low = middle + 1
    latency = percentile(low)
    print(low, latency)
