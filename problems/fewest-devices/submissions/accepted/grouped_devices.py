"""Devices that become free together are handled as one group, and the answer is built bit by bit."""

from bisect import insort

n, percent, target = map(int, input().split())
bursts = sorted((list(map(int, input().split())) for _ in range(n)), key=lambda burst: burst[0])
total = sum(burst[1] for burst in bursts)


def percentile(devices):
    groups, served = [(0, devices)], []
    for arrival, left, time in bursts:
        while left:
            free_at, size = groups.pop(0)
            taken = min(size, left)
            if taken < size:
                insort(groups, (free_at, size - taken))
            finish = max(free_at, arrival) + time
            insort(groups, (finish, taken))
            served.append((finish - arrival, taken))
            left -= taken
    seen = 0
    for latency, count in sorted(served):
        seen += count
        if 100 * seen >= percent * total:
            return latency
    raise AssertionError


too_few = 0
for bit in reversed(range(total.bit_length())):
    if percentile(too_few + 2**bit) > target:
        too_few += 2**bit
print(-1 if too_few >= total else f"{too_few + 1} {percentile(too_few + 1)}")
