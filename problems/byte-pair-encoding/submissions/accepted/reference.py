from collections import Counter
from itertools import pairwise

n, m, q = map(int, input().split())
frequencies = {}
for _ in range(n):
    word, frequency = input().split()
    frequencies[word] = int(frequency)
queries = [input().strip() for _ in range(q)]


def merge(tokens, a, b):
    merged, i = [], 0
    while i < len(tokens):
        found = tokens[i : i + 2] == [a, b]
        merged.append(a + b if found else tokens[i])
        i += 2 if found else 1
    return merged


splits = {word: list(word) for word in frequencies}
rules = []
for _ in range(m):
    counts = Counter()
    for word, tokens in splits.items():
        for pair in pairwise(tokens):
            counts[pair] += frequencies[word]
    if not counts:
        break
    a, b = min(counts, key=lambda pair: (-counts[pair], pair))
    rules.append((a, b, counts[a, b]))
    splits = {word: merge(tokens, a, b) for word, tokens in splits.items()}

print(len(rules))
for rule in rules:
    print(*rule)
for word in queries:
    tokens = list(word)
    for a, b, _ in rules:
        tokens = merge(tokens, a, b)
    print(*tokens)
