import json

costs = json.loads(input())
k = int(input())


def stages_needed(limit):
    stages, load = 1, 0
    for cost in costs:
        if load + cost > limit:
            stages, load = stages + 1, 0
        load += cost
    return stages


def least_bottleneck():
    low, high = max(costs), sum(costs)
    while low < high:
        middle = (low + high) // 2
        if stages_needed(middle) <= k:
            high = middle
        else:
            low = middle + 1
    return low


def layer_counts(limit):
    """Fills the stages from the last, leaving a layer for each earlier one."""
    remaining, counts = costs[:], []
    for earlier in reversed(range(k)):
        load = count = 0
        while len(remaining) > earlier and load + remaining[-1] <= limit:
            load += remaining.pop()
            count += 1
        counts.append(count)
    return counts[::-1]


if k > len(costs):
    print(-1)
else:
    bottleneck = least_bottleneck()
    print(bottleneck)
    print(*layer_counts(bottleneck))
