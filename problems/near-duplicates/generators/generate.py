from emberkit import Cases, Int, OneOf, lines

QUALITY = Int(0, 100)


def case(rng, n, b, r, value, quality=QUALITY, copying=0):
    """Each band is copied from an earlier document with the chance `copying`."""
    documents = []
    for _ in range(n):
        bands = value.array(rng, b, r)
        for j in range(b):
            if documents and rng.random() < copying:
                bands[j] = rng.choice(documents)[j]
        documents.append(bands)
    rng.shuffle(documents)
    rows = ([quality.draw(rng), *(each for band in bands for each in band)] for bands in documents)
    return lines([n, b, r], *rows)


def chain(rng, n):
    """Each document matches only the next and the one before, and they come in any order."""
    rows = [[QUALITY.draw(rng), i // 2, n + (i + 1) // 2] for i in range(n)]
    rng.shuffle(rows)
    return lines([n, 2, 1], *rows)


def pairs(rng, n):
    """Every cluster has two documents, so the kept ones decide the order."""
    rows = [[QUALITY.draw(rng), 200 + i // 2] for i in range(n)]
    rng.shuffle(rows)
    return lines([n, 1, 1], *rows)


def varied(rng):
    n, b, r = rng.randint(1, 10), rng.randint(1, 3), rng.randint(1, 2)
    value = rng.choice((Int(0, 2), Int(0, 5), OneOf(1, 11, 111)))
    return case(rng, n, b, r, value, rng.choice((Int(0, 1), QUALITY)))


with Cases() as cases:
    cases.hidden("single", case, 1, 2, 2, Int(0, 9))
    cases.hidden("identical", case, 5, 2, 3, OneOf(4), OneOf(0))
    cases.hidden("all-different", case, 6, 4, 3, Int(0, 10**9))
    cases.hidden("other-band", "3 2 2\n5 1 2 3 4\n6 3 4 1 2\n7 8 1 2 9\n")
    cases.hidden("other-order", "3 1 3\n5 1 2 3\n6 3 2 1\n7 1 2 3\n")
    cases.hidden("same-digits", "4 1 2\n5 1 23\n6 12 3\n7 45 6\n8 4 56\n")
    cases.hidden("bridge", "5 2 1\n9 1 5\n100 2 6\n30 2 7\n40 3 5\n10 3 7\n")
    for n in (8, 40):
        cases.hidden("chain", chain, n)
    for n, b, r in ((10, 2, 2), (16, 3, 2), (24, 4, 3), (60, 3, 1)):
        cases.hidden("random", case, n, b, r, Int(0, 999), copying=0.25)
    cases.hidden("many-ties", case, 40, 2, 2, Int(0, 6), Int(9, 10))
    cases.hidden("large-values", case, 12, 2, 3, Int(10**9 - 1, 10**9))
    cases.hidden("long-chain", chain, 800)
    cases.hidden("largest", case, 800, 4, 3, Int(0, 30), copying=0.2)
    for n in (12, 30):
        cases.hidden("equal-sizes", pairs, n)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, "2 1 2\n35 7 18\n62 71 8\n")
    cases.pool(1, "2 1 2\n35 7 18\n62 18 7\n")
    for n in (4, 5, 6, 12):
        cases.pool(2, chain, n)
    for n in (3, 5, 8, 14):
        cases.pool(2, case, n, 2, 2, Int(20, 99), copying=0.4)
    cases.pool(3, pairs, 6)
    cases.pool(18, varied)
