from collections import Counter


def merge(tokens, a, b):
    out = []
    i = 0
    while i < len(tokens):
        if tokens[i : i + 2] == [a, b]:
            out.append(a + b)
            i += 2
        else:
            out.append(tokens[i])
            i += 1
    return out


n, m, q = map(int, input().split())
corpus = []
for _ in range(n):
    word, times = input().split()
    corpus.append((list(word), int(times)))
rules = []
for _ in range(m):
    counts = Counter()
    for tokens, times in corpus:
        for i in range(len(tokens) - 1):
            counts[tokens[i], tokens[i + 1]] += times
    if not counts:
        break
    most = max(counts.values())
    a, b = min(pair for pair in counts if counts[pair] == most)
    rules.append((a, b, most))
    corpus = [(merge(tokens, a, b), times) for tokens, times in corpus]
print(len(rules))
for rule in rules:
    print(*rule)
for _ in range(q):
    pieces = list(input().strip())
    for a, b, _count in rules:
        pieces = merge(pieces, a, b)
    print(*pieces)
