import re

n, m, q = map(int, input().split())
rows = [input().split() for _ in range(n + q)]
weights = [int(row[1]) for row in rows[:n]]
# Brackets round every token keep a replacement from matching part of one.
texts = [re.sub("(.)", r"<\1>", row[0]) for row in rows]
rules = []
while len(rules) < m:
    counts = {}
    for text, weight in zip(texts[:n], weights, strict=True):
        for pair in re.findall(r"(?=<(\w+)><(\w+)>)", text):
            counts[pair] = counts.get(pair, 0) + weight
    if not counts:
        break
    a, b = max(sorted(counts), key=counts.get)
    rules.append(f"{a} {b} {counts[a, b]}")
    texts = [text.replace(f"<{a}><{b}>", f"<{a}{b}>") for text in texts]
print(len(rules), *rules, *(text[1:-1].replace("><", " ") for text in texts[n:]), sep="\n")
