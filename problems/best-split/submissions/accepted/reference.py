n, d, least = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]


def gini(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return 1 - sum(p * p for p in shares)


parent = gini([row[d] for row in rows])
best_gain, answer = 0, "-1"
for feature in range(d):
    values = sorted({row[feature] for row in rows})
    for i in range(len(values) - 1):
        threshold = (values[i] + values[i + 1]) / 2
        left = [row[d] for row in rows if row[feature] <= threshold]
        right = [row[d] for row in rows if row[feature] > threshold]
        if min(len(left), len(right)) < least:
            continue
        gain = parent - (len(left) * gini(left) + len(right) * gini(right)) / n
        if gain > best_gain + 1e-9:
            best_gain, answer = gain, f"{feature} {threshold:.1f} {gain:.4f}"
print(answer)
