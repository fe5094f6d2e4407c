import math

n, experts, k, percent = map(int, input().split())
logits = [list(map(float, input().split(","))) for _ in range(n)]

capacity = (n * k * percent + 100 * experts - 1) // (100 * experts)
load = [0] * experts
for scores in logits:
    ranked = sorted(range(experts), key=lambda e: (-scores[e], e))
    chosen = ranked[:k]
    weights = [math.exp(score - scores[ranked[0]]) for score in scores]
    total = sum(weights[e] for e in chosen)
    accepted = [e for e in chosen if load[e] < capacity]
    for e in accepted:
        load[e] += 1
    print(len(accepted), *(f"{e} {weights[e] / total:.4f}" for e in accepted))
print(*load)
