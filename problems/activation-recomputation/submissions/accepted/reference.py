from functools import cache

n, budget = map(int, input().split())
# A kept layer of no size after the last one closes the last run.
sizes = [*map(int, input().split()), 0]
times = [*map(int, input().split()), 0]


@cache
def best(start, held):
    """The least extra time from layer `start` on, and the next layer to keep. None if no plan fits.

    The layer before `start` is kept, and the kept layers so far take `held` MB.
    """
    if start > n:
        return 0, None
    choice, run, time = None, 0, 0
    for keep in range(start, n + 1):
        if held + run > budget:
            break
        if held + sizes[keep] <= budget and (rest := best(keep + 1, held + sizes[keep])):
            total = time + rest[0]
            if choice is None or total < choice[0]:
                choice = total, keep
        run += sizes[keep]
        time += times[keep]
    return choice


def best_plan():
    plan, held = [], 0
    while len(plan) <= n:
        _, keep = best(len(plan), held)
        plan += [0] * (keep - len(plan)) + [1]
        held += sizes[keep]
    return plan[:n]


def memory_at_layers(plan):
    memory, held, run = [], 0, 0
    for i in range(n):
        held, run = (held + sizes[i], 0) if plan[i] else (held, run + sizes[i])
        memory.append(held + run)
    return memory


if best(0, 0):
    plan = best_plan()
    extra_time = sum(times[i] for i in range(n) if not plan[i])
    peak = max(memory_at_layers(plan))
    print(extra_time)
    print(*plan)
    print(peak)
else:
    print(-1)
