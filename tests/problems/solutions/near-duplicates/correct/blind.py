n, b, r = map(int, input().split())
parent = list(range(n))


def find(x):
    while parent[x] != x:
        x = parent[x]
    return x


quality, first = [], {}
for i in range(n):
    q, *signature = map(int, input().split())
    quality.append(q)
    for j in range(b):
        key = (j, tuple(signature[j * r : j * r + r]))
        other = first.setdefault(key, i)
        parent[find(i)] = find(other)
clusters = {}
for i in range(n):
    clusters.setdefault(find(i), []).append(i)
rows = [(max(c, key=lambda i: (quality[i], -i)), len(c)) for c in clusters.values()]
print(len(rows))
for row in sorted(rows, key=lambda row: (-row[1], row[0])):
    print(*row)
