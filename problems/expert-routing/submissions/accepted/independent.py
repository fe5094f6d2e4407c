import math

n, E, k, p = map(int, input().split())
room = math.ceil(n * k * p / (100 * E))
used = [0] * E
for _ in range(n):
    s = [float(word) for word in input().split(",")]
    order = sorted(range(E), key=lambda e: (-s[e], e))
    picked = order[:k]
    top = max(s)
    total = sum(math.exp(s[e] - top) for e in picked)
    taken = [e for e in picked if used[e] < room]
    words = [len(taken)]
    for e in taken:
        used[e] += 1
        words += [e, f"{math.exp(s[e] - top) / total:.4f}"]
    print(*words)
print(*used)
