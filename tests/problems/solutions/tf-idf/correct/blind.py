import math
import re
from collections import Counter
from functools import cmp_to_key

n, m, k = map(int, input().split())
texts = [re.findall(r"[a-z0-9]+", input().lower()) for _ in range(n + m)]
df = Counter(word for words in texts[:n] for word in set(words))
idf = {word: math.log((1 + n) / (1 + count)) + 1 for word, count in df.items()}


def vector(words):
    return {word: tf * idf[word] for word, tf in Counter(words).items() if word in idf}


def norm(v):
    return math.sqrt(sum(value * value for value in v.values()))


def compare(a, b):
    if abs(a[1] - b[1]) < 1e-9:
        return a[0] - b[0]
    return -1 if a[1] > b[1] else 1


documents = [vector(words) for words in texts[:n]]
for words in texts[n:]:
    q = vector(words)
    found = []
    for number, d in enumerate(documents, 1):
        dot = sum(value * d.get(word, 0) for word, value in q.items())
        if dot > 0:
            found.append((number, dot / (norm(q) * norm(d))))
    found.sort(key=cmp_to_key(compare))
    print(" ".join(f"{number} {score:.4f}" for number, score in found[:k]) or -1)
