import math

n, m, d, steps = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]
queries = [list(map(float, input().split())) for _ in range(m)]


def probability(x):
    z = sum(w[j] * x[j] for j in range(d)) + b
    # The exponent is never positive, so it cannot overflow.
    return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))


w, b = [0.0] * d, 0.0
for _ in range(steps):
    errors = [probability(row) - row[d] for row in rows]
    for j in range(d):
        gradient = sum(errors[i] * rows[i][j] for i in range(n)) / n
        w[j] -= rate * (gradient + penalty * w[j])
    b -= rate * sum(errors) / n

print(*(f"{value:.4f}" for value in [*w, b]))
for query in queries:
    p = probability(query)
    print(int(p >= 0.5), f"{p:.4f}")
