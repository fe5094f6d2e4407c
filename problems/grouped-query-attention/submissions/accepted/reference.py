import math


def read_rows(count):
    return [list(map(float, input().split())) for _ in range(count)]


n, d, heads, groups, e = map(int, input().split())
mask = list(map(int, input().split()))
x = read_rows(n)
wq, wk, wv = read_rows(d), read_rows(d), read_rows(d)
wo = read_rows(heads * e)


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def matmul(a, b):
    columns = list(zip(*b, strict=True))
    return [[dot(row, column) for column in columns] for row in a]


def head(row, index):
    return row[index * e : (index + 1) * e]


def attend(i, h):
    g = h // (heads // groups)
    seen = [j for j in range(i + 1) if mask[j]]
    if not seen:
        return [0.0] * e
    scores = [dot(head(q[i], h), head(k[j], g)) / math.sqrt(e) for j in seen]
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    values = [head(v[j], g) for j in seen]
    return [dot(weights, column) / sum(weights) for column in zip(*values, strict=True)]


q, k, v = matmul(x, wq), matmul(x, wk), matmul(x, wv)
joined = [[value for h in range(heads) for value in attend(i, h)] for i in range(n)]
for row in matmul(joined, wo):
    print(*(f"{value:.4f}" for value in row))
