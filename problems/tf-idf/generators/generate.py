import math
import re
from collections import Counter
from itertools import pairwise

from emberkit import Cases, lines

WORDS = re.findall(r"\w+", "model a token 8 cache loss int8 k layer the gpu 2048 head batch of norm beam v2")
GAPS = [" "] * 8 + [", ", ". ", "-", "_", "'", "  ", "/", " (", ") "]


def gaps_between_scores(documents, queries):
    counts = [Counter(re.findall("[a-z0-9]+", text.lower())) for text in documents + queries]
    n = len(documents)
    df = Counter(word for count in counts[:n] for word in count)
    x = [[count[word] * (math.log((1 + n) / (1 + df[word])) + 1) for word in df] for count in counts]
    x = [[value / (math.hypot(*row) or 1) for value in row] for row in x]
    for q in x[n:]:
        scores = sorted(sum(a * b for a, b in zip(q, d, strict=True)) for d in x[:n])
        yield from (high - low for low, high in pairwise(scores))


def written(documents, queries, k):
    """Keeps the statement's promise that unequal scores are well apart."""
    if any(1e-13 < gap < 2e-6 for gap in gaps_between_scores(documents, queries)):
        return None
    return lines([len(documents), len(queries), k], *documents, *queries)


def text(rng, words, longest, plain):
    chosen = rng.choices(words, k=rng.randint(1, longest))
    if plain:
        return " ".join(chosen)
    return "".join(rng.choice((w, w, w.title(), w.upper())) + rng.choice(GAPS) for w in chosen)[:200].strip()


def case(rng, n, m, k, size, longest, plain=False):
    documents = [text(rng, WORDS[:size], longest, plain) for _ in range(n)]
    return written(documents, [text(rng, WORDS[: size + 1], 5, plain) for _ in range(m)], k)


def multiples(rng):
    """A text and its repetitions tie, though floats may tell them apart."""
    base = " ".join(rng.sample(WORDS, 3))
    documents = [" ".join([base] * times) for times in rng.sample((1, 3, 5, 7), 4)]
    return written([*documents, base.split()[0]], [base, *base.split()], 5)


def close_scores(rng):
    """The scores agree to 4 decimals, and the later document's is the higher."""
    times = rng.randint(60, 90)
    return written(["a " * times + "k", "a " * (times + 9) + "k"], ["a"], 2)


def varied(rng):
    sizes = rng.randint(1, 5), rng.randint(1, 2), rng.randint(1, 4), rng.randint(1, 5), rng.randint(1, 4)
    return case(rng, *sizes, plain=rng.random() < 0.6)


with Cases() as cases:
    cases.hidden("single", "1 1 1\nloss\nLoss\n")
    cases.hidden("no-vocabulary", "2 2 1\n?!\n_\nmodel\n--\n")
    cases.hidden("wordless", "3 3 5\n***\nbeam search\nbeam\n?\nsearch beam\nwidth\n")
    cases.hidden("in-every-document", "3 1 3\nthe gpu\nthe the cache\nthe\nthe\n")
    cases.hidden("separators", "3 2 3\nGPT-4's top_p\n  gpt4 (p=0.9)\ntop\\s [9]^`x`\np 4\nTOP 9 gpt4 x\n")
    cases.hidden("equal-documents", lines([12, 1, 10], *["norm layer", "layer norm"] * 6, "norm"))
    for _ in range(2):
        cases.hidden("multiples", multiples)
    cases.hidden("close-scores", close_scores)
    for n, k, size, plain in ((4, 4, 6, True), (8, 3, 10, True), (10, 5, 12, False), (20, 10, 17, False)):
        cases.hidden("random", case, n, 3, k, size, 8, plain)
    cases.hidden("largest", case, 50, 10, 10, 18, 40)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, "2 1 2\n!\ngpu\ngpu\n")
    cases.pool(1, "2 1 2\nkv_cache hit\ncache\ncache\n")
    cases.pool(2, multiples)
    cases.pool(1, close_scores)
    for n, plain in ((2, True), (3, True), (3, False)):
        cases.pool(5, case, n, 1, 3, 5, 4, plain)
    cases.pool(18, varied)
