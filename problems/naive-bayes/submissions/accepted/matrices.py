import numpy as np

header = input().split()
n, m, alpha = int(header[0]), int(header[1]), float(header[3])
rows = np.array([input().split() for _ in range(n)], dtype=int)
queries = np.array([input().split() for _ in range(m)], dtype=int)
labels = np.unique(rows[:, -1])
member = (labels[:, None] == rows[:, -1]).astype(float)
smoothed = member @ rows[:, :-1] + alpha
log_theta = np.log(smoothed) - np.log(smoothed.sum(axis=1, keepdims=True))
for scores in queries @ log_theta.T + np.log(member.mean(axis=1)):
    best = np.argmax(scores > scores.max() - 1e-9)
    print(labels[best], f"{np.exp(scores[best] - np.logaddexp.reduce(scores)):.4f}")
