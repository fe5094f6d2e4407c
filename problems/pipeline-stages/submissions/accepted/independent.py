import json


def stages_needed(costs, cap):
    """Count the stages that packing greedily up to `cap` takes."""
    count, load = 0, 0
    for cost in costs:
        if count == 0 or load + cost > cap:
            count += 1
            load = 0
        load += cost
    return count


def solve(costs, k):
    low, high = max(costs), sum(costs)
    while low < high:
        middle = (low + high) // 2
        if stages_needed(costs, middle) <= k:
            high = middle
        else:
            low = middle + 1
    sizes = []
    for later in range(k - 1, -1, -1):
        size = 1
        while stages_needed(costs[size:], low) > later:
            size += 1
        sizes.append(size)
        costs = costs[size:]
    print(low)
    print(*sizes)


layers = json.loads(input())
stages = int(input())
if stages > len(layers):
    print(-1)
else:
    solve(layers, stages)
