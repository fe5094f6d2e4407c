import json

data = json.loads(input())
alpha, W, A, B, X = (data[key] for key in ("alpha", "W", "A", "B", "X"))
m, d, r = len(W), len(W[0]), len(A)
factor = alpha / r
merged = [[0.0] * d for _ in range(m)]
for i in range(m):
    for j in range(d):
        change = sum(B[i][t] * A[t][j] for t in range(r))
        merged[i][j] = W[i][j] + factor * change
Y = [[sum(x[t] * merged[j][t] for t in range(d)) for j in range(m)] for x in X]
print(r * (d + m))
for row in merged + Y:
    print(" ".join(f"{v:.4f}" for v in row))
