"""Explicit loops that add from the last index down and divide at the end."""

from math import exp

n, d = map(int, input().split())
rows = [[float(word) for word in input().split()] for _ in range(3 * n)]
Q, K, V = rows[:n], rows[n : 2 * n], rows[2 * n :]

for i in range(n):
    score = {}
    best = float("-inf")
    for j in range(i, -1, -1):
        s = 0.0
        for c in range(d - 1, -1, -1):
            s += Q[i][c] * K[j][c]
        score[j] = s / d**0.5
        if score[j] > best:
            best = score[j]
    z = 0.0
    acc = [0.0] * d
    for j in score:
        p = exp(score[j] - best)
        z += p
        for c in range(d):
            acc[c] += p * V[j][c]
    words = []
    for c in range(d):
        word = format(acc[c] / z, ".4f")
        words.append(word.replace("-0.0000", "0.0000"))
    print(" ".join(words))
