n, d, h, c, percent = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
b = [list(map(int, input().split())) for _ in range(c)]
samples = [list(map(int, input().split())) for _ in range(n)]

importance = [sum(abs(weight) for weight in row) for row in a]
order = sorted(range(h), key=lambda j: (importance[j], j))
removed = h * percent // 100
kept = sorted(order[removed:])
print(*kept)
for x in samples:
    hidden = {j: sum(a[j][t] * x[t] for t in range(d)) for j in kept}
    print(*(sum(row[j] * max(hidden[j], 0) for j in kept) for row in b))
