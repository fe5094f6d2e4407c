import math

*sizes, alpha = input().split()
n, m, size = map(int, sizes)
alpha = float(alpha)
rows = [list(map(int, input().split())) for _ in range(n)]

labels = sorted({row[-1] for row in rows})
priors, thetas = [], []
for label in labels:
    texts = [row[:-1] for row in rows if row[-1] == label]
    totals = [sum(text[j] for text in texts) for j in range(size)]
    prior = len(texts) / n
    theta = [(total + alpha) / (sum(totals) + alpha * size) for total in totals]
    priors.append(prior)
    thetas.append(theta)

for _ in range(m):
    x = list(map(int, input().split()))
    scores = [
        math.log(priors[c]) + sum(x[j] * math.log(thetas[c][j]) for j in range(size))
        for c in range(len(labels))
    ]
    top = max(scores)
    best = min(c for c, score in enumerate(scores) if top - score < 1e-9)
    posterior = 1 / sum(math.exp(score - top) for score in scores)
    print(labels[best], f"{posterior:.4f}")
