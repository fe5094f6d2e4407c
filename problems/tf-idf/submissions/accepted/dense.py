import numpy as np

n, m, k = map(int, input().split())
texts = ["".join(c if c.isalnum() else " " for c in input().lower()).split() for _ in range(n + m)]
vocabulary = sorted(set().union(*texts[:n]))
tf = np.array([[text.count(word) for word in vocabulary] for text in texts], dtype=float)
x = tf * (np.log(1 + n) - np.log1p((tf[:n] > 0).sum(axis=0)) + 1)
norms = np.linalg.norm(x, axis=1)
norms[norms == 0] = 1
for scores in x[n:] @ x[:n].T / np.outer(norms[n:], norms[:n]):
    found = []
    while len(found) < k and scores.max() > 0:
        i = np.argmax(scores > scores.max() - 1e-9)
        found.append(f"{i + 1} {scores[i]:.4f}")
        scores[i] = 0
    print(*found or [-1])
