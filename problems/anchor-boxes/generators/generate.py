from emberkit import Cases, Int, OneOf, lines


def case(rng, n, k, rounds, limit=640):
    return lines([n, k, rounds], *Int(1, limit).array(rng, n, 2))


def tied(rng, n):
    """The anchors are mirror images, so every square box is as near to one as to the other."""
    first = rng.sample(range(1, 10), 2)
    squares = ([side, side] for side in Int(1, 9).array(rng, n))
    return lines([n + 2, 2, rng.randint(1, 2)], first, first[::-1], *squares)


def varied(rng):
    """Few distinct sides make ties, equal areas and empty clusters common."""
    n, side = rng.randint(1, 9), rng.choice((Int(1, 3), OneOf(1, 2, 4), OneOf(2, 3, 4, 6), Int(1, 30)))
    return lines([n, rng.randint(1, min(n, 4)), rng.randint(1, 4)], *side.array(rng, n, 2))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1)
    cases.hidden("one-anchor", case, 6, 1, 2)
    cases.hidden("equal-areas", "4 4 2\n12 1\n4 3\n2 6\n3 4\n")
    cases.hidden("empty-cluster", "5 3 1\n8 8\n8 8\n50 30\n12 10\n13 11\n")
    cases.hidden("tie", "3 2 3\n16 4\n4 16\n4 4\n")
    cases.hidden("extremes", "5 2 2\n640 1\n1 640\n640 640\n1 1\n600 3\n")
    for n, k, rounds in ((9, 3, 1), (14, 4, 1), (21, 5, 1), (25, 3, 2), (40, 6, 5)):
        cases.hidden("random", case, n, k, rounds)
    cases.hidden("largest", case, 80, 9, 10)
    cases.pool(1, "3 2 1\n1 4\n4 1\n1 1\n")
    cases.pool(1, "2 2 1\n2 9\n3 3\n")
    for n, rounds in ((3, 1), (5, 1), (6, 1), (6, 2)):
        cases.pool(6, case, n, 2, rounds, limit=12)
    cases.pool(1, "2 2 1\n2 1\n1 2\n")
    cases.hidden("tie-in-order", "3 2 2\n2 8\n8 2\n2 2\n")
    for n in (1, 2, 4):
        cases.hidden("tied", tied, n)
        cases.pool(1, tied, n)
    for n in (12, 18, 30):
        cases.hidden("small-sides", case, n, 5, 4, limit=5)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
