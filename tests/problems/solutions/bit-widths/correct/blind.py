n, k, budget = map(int, input().split())
widths = list(map(int, input().split()))
best = {0: (0, ())}
for _ in range(n):
    p, *errors = map(int, input().split())
    new = {}
    for used, (error, plan) in best.items():
        for width, e in zip(widths, errors, strict=True):
            memory = used + (p * width + 7) // 8
            if memory <= budget:
                option = (error + e, (*plan, width))
                if memory not in new or option < new[memory]:
                    new[memory] = option
    best = new
if best:
    error, memory, plan = min((e, m, plan) for m, (e, plan) in best.items())
    print(error, memory)
    print(*plan)
else:
    print(-1)
