import math
from itertools import pairwise

from emberkit import Cases, Int, lines


def written(rows, queries, alpha):
    """Keeps the statement's promise that unequal scores are well apart."""
    for x in queries:
        scores = []
        for label in {row[-1] for row in rows}:
            texts = [row[:-1] for row in rows if row[-1] == label]
            totals = [sum(column) + alpha for column in zip(*texts, strict=True)]
            terms = (count * math.log(total / sum(totals)) for count, total in zip(x, totals, strict=True))
            scores.append(math.log(len(texts)) + sum(terms))
        if any(1e-11 < high - low < 2e-6 for low, high in pairwise(sorted(scores))):
            return None
    return lines([len(rows), len(queries), len(queries[0]), alpha], *rows, *queries)


def case(rng, n, m, size, alpha, labels, count, asked=None):
    rows = [[*count.array(rng, size), rng.choice(labels)] for _ in range(n)]
    return written(rows, (asked or count).array(rng, m, size), alpha)


def rotated(rng, size, m):
    """Each class has the same counts in another order, so even queries tie, though floats may differ."""
    counts, labels = rng.sample(range(20), size), rng.sample(range(20), size)
    rows = [[*counts[shift:], *counts[:shift], label] for shift, label in enumerate(labels)]
    return written(rows, [[count] * size for count in rng.sample(range(1, 12), m)], 1)


def equal_products(rng, m):
    """The classes tie through different factors, so floats may differ even in an exactly rounded sum."""
    a, b, c, d = rng.sample(range(1, 8), 4)
    total, labels = rng.randint(60, 99), rng.sample(range(20), 2)
    pairs = zip(((a * b, c * d), (a * c, b * d)), labels, strict=True)
    rows = [[p - 1, q - 1, total - p - q, label] for (p, q), label in pairs]
    return written(rows, [[count, count, 0] for count in rng.sample(range(1, 12), m)], 1)


def varied(rng):
    sizes = rng.randint(1, 6), rng.randint(1, 3), rng.randint(1, 3)
    labels = rng.choice(((0, 1), (0, 1, 2), (2, 10, 7)))
    return case(rng, *sizes, rng.choice((1, 1, 0.5, 2)), labels, Int(0, rng.choice((1, 2, 5))))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1, [7], Int(0, 9))
    cases.hidden("one-class", case, 4, 2, 3, 0.5, [0], Int(0, 9))
    cases.hidden("one-word", case, 7, 2, 1, 2, [0, 1, 2], Int(0, 9))
    cases.hidden("empty-queries", case, 7, 1, 3, 1, [3, 8], Int(0, 9), Int(0, 0))
    cases.hidden("class-without-words", "3 2 3 0.3\n0 0 0 4\n5 0 1 9\n2 0 3 9\n0 2 1\n3 0 1\n")
    cases.hidden("tie", "3 2 2 1\n2 1 30\n2 1 4\n2 1 11\n1 5\n0 0\n")
    for size in (3, 5):
        cases.hidden("rotated", rotated, size, 6)
    cases.hidden("long-texts", case, 8, 4, 6, 1, [0, 1, 2], Int(480, 500))
    cases.hidden("far-apart", "2 2 2 0.01\n500 0 0\n0 500 1\n500 3\n400 401\n")
    for n, size, alpha in ((6, 4, 0.01), (10, 5, 1), (16, 8, 10), (25, 6, 0.35)):
        cases.hidden("random", case, n, 5, size, alpha, [0, 5, 12, 99], Int(0, 4))
    cases.hidden("largest", case, 60, 10, 12, 2.75, range(0, 100, 9), Int(0, 500), Int(0, 9))
    for _ in range(8):
        cases.hidden("varied", varied)
    for _ in range(4):
        cases.hidden("equal-products", equal_products, 10)
    cases.pool(2, case, 3, 1, 3, 1, [0, 1], Int(470, 500))
    cases.pool(3, rotated, 3, 3)
    for n, alpha in ((3, 1), (3, 0.7), (5, 1.5)):
        cases.pool(5, case, n, 1, 3, alpha, [0, 1], Int(0, 6))
    cases.pool(20, varied)
    cases.pool(8, equal_products, 3)
    cases.pool(1, "2 1 3 1\n4 0 1 0\n1 0 7 1\n2 1 1\n")
