import math

n, d, classes, batch_size, epochs = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [input().split() for _ in range(n)]
# The bias is the weight of a last feature that is always 1.
samples = [([*map(float, row[:d]), 1.0], int(row[d])) for row in rows]
w = [[0.0] * (d + 1) for _ in range(classes)]


def logits(x):
    z = [sum(row[j] * x[j] for j in range(d + 1)) for row in w]
    return [value - max(z) for value in z]


for start in list(range(0, n, batch_size)) * epochs:
    batch = samples[start : start + batch_size]
    gradient = [[penalty * value for value in row[:d]] + [0.0] for row in w]
    for x, y in batch:
        powers = [math.exp(value) for value in logits(x)]
        for c in range(classes):
            for j in range(d + 1):
                gradient[c][j] += (powers[c] / sum(powers) - (c == y)) * x[j] / len(batch)
    w = [[w[c][j] - rate * gradient[c][j] for j in range(d + 1)] for c in range(classes)]

for row in w:
    print(*(f"{value:.4f}" for value in row))
print(f"{sum(math.log(sum(map(math.exp, logits(x)))) - logits(x)[y] for x, y in samples) / n:.4f}")
