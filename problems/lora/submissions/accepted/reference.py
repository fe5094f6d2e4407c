import json

layer = json.loads(input())
alpha, w, a, b, x = (layer[key] for key in ("alpha", "W", "A", "B", "X"))

m, d, r = len(w), len(w[0]), len(a)
scale = alpha / r
update = [[sum(b[j][k] * a[k][t] for k in range(r)) for t in range(d)] for j in range(m)]
merged = [[w[j][t] + scale * update[j][t] for t in range(d)] for j in range(m)]
y = [[sum(sample[t] * merged[j][t] for t in range(d)) for j in range(m)] for sample in x]
print(r * (d + m))
for row in merged + y:
    print(*(f"{value:.4f}" for value in row))
