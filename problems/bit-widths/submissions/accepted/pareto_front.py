n, k, budget = map(int, input().split())
widths = list(map(int, input().split()))
# A plan is worth keeping only if it has less error than every plan that takes no more memory.
front = [(0, 0, ())]
for _ in range(n):
    count, *errors = map(int, input().split())
    longer = [
        (memory - (-count * width // 8), total + error, (*plan, width))
        for memory, total, plan in front
        for width, error in zip(widths, errors, strict=True)
    ]
    front = []
    for memory, total, plan in sorted(longer):
        if memory <= budget and (not front or total < front[-1][1]):
            front.append((memory, total, plan))
if front:
    memory, total, plan = front[-1]
    print(total, memory)
    print(*plan)
else:
    print(-1)
