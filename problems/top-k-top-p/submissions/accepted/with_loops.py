from heapq import nlargest
from math import exp


def sampling_probabilities(logits, temperature, k, p):
    weights = [exp(z / temperature) for z in logits]
    best = nlargest(k or len(logits), range(len(logits)), key=lambda i: (logits[i], -i))
    needed = p * sum(weights[i] for i in best)
    kept, total = set(), 0
    for i in best:
        kept.add(i)
        total += weights[i]
        if total >= needed:
            break
    return [weight / total if i in kept else 0 for i, weight in enumerate(weights)]
