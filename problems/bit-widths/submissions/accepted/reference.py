n, k, budget = map(int, input().split())
widths = list(map(int, input().split()))
layers = [list(map(int, input().split())) for _ in range(n)]
sizes = [[(layer[0] * width + 7) // 8 for width in widths] for layer in layers]
errors = [layer[1:] for layer in layers]

# least[i][m] is the least error of the layers from i on, when they take exactly m MB.
least = [{} for _ in range(n)] + [{0: 0}]
for i in reversed(range(n)):
    for size, error in zip(sizes[i], errors[i], strict=True):
        for used, later in least[i + 1].items():
            total = used + size
            if total <= budget and (total not in least[i] or later + error < least[i][total]):
                least[i][total] = later + error


def plan(left):
    chosen = []
    for i in range(n):
        keeps_best = [least[i + 1].get(left - sizes[i][j]) == least[i][left] - errors[i][j] for j in range(k)]
        j = keeps_best.index(True)
        chosen.append(widths[j])
        left -= sizes[i][j]
    return chosen


if least[0]:
    least_error = min(least[0].values())
    memory = min(used for used in least[0] if least[0][used] == least_error)
    print(least_error, memory)
    print(*plan(memory))
else:
    print(-1)
