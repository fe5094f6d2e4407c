import math
import re
from collections import Counter


def words(text):
    return re.findall("[a-z0-9]+", text.lower())


n, m, k = map(int, input().split())
documents = [words(input()) for _ in range(n)]
queries = [words(input()) for _ in range(m)]
df = Counter(word for document in documents for word in dict.fromkeys(document))
idf = {word: math.log((1 + n) / (1 + df[word])) + 1 for word in df}


def unit_vector(text):
    weights = {word: tf * idf[word] for word, tf in Counter(text).items() if word in idf}
    norm = math.sqrt(sum(weight**2 for weight in weights.values()))
    return {word: weight / norm for word, weight in weights.items()}


vectors = [unit_vector(document) for document in documents]
for query in queries:
    q = unit_vector(query)
    scores = [sum(q[word] * d.get(word, 0) for word in q) for d in vectors]
    matches = [i for i in range(n) if scores[i] > 0]
    best = sorted(matches, key=lambda i: (-round(scores[i], 9), i))[:k]
    print(" ".join(f"{i + 1} {scores[i]:.4f}" for i in best) or -1)
