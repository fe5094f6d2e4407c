def ints():
    return [int(word) for word in input().split()]


n, d, h, c, p = ints()
A = [ints() for _ in range(h)]
B = [ints() for _ in range(c)]
norms = [sum(abs(a) for a in row) for row in A]
order = sorted(range(h), key=lambda j: (norms[j], j))
drop = h * p // 100
keep = sorted(order[drop:])
print(*keep)
for _ in range(n):
    x = ints()
    hidden = [max(0, sum(A[j][t] * x[t] for t in range(d))) for j in range(h)]
    print(*(sum(row[j] * hidden[j] for j in keep) for row in B))
