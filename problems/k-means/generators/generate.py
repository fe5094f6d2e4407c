from emberkit import Cases, Int, lines


def case(rng, n, d, k, rounds, limit=100):
    return lines([n, d, k, rounds], *Int(-limit, limit).array(rng, n, d))


def varied(rng):
    """A small grid makes ties, equal points and empty clusters common."""
    n, limit = rng.randint(1, 9), rng.choice((1, 2, 4, 30))
    return case(rng, n, rng.randint(1, 2), rng.randint(1, min(n, 4)), rng.randint(1, 4), limit)


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1)
    cases.hidden("one-cluster", case, 7, 3, 1, 2)
    cases.hidden("a-cluster-each", case, 5, 2, 5, 3)
    cases.hidden("identical", "4 2 3 2\n" + "5 -7\n" * 4)
    cases.hidden("empty-cluster", "5 2 3 3\n9 9\n9 9\n20 1\n13 11\n22 4\n")
    cases.hidden("tie", "3 1 2 4\n0\n4\n2\n")
    for n, d, k, rounds in ((9, 2, 3, 1), (14, 2, 3, 1), (20, 3, 4, 2), (25, 1, 4, 3), (31, 2, 5, 8)):
        cases.hidden("random", case, n, d, k, rounds)
    cases.hidden("largest", case, 60, 4, 6, 15)
    cases.pool(1, "3 1 2 1\n5\n5\n8\n")
    cases.pool(1, "3 2 2 1\n3 3\n0 5\n0 0\n")
    for n, d, rounds in ((3, 1, 1), (5, 1, 1), (5, 2, 1), (6, 2, 2)):
        cases.pool(6, case, n, d, 2, rounds, limit=6)
    for n, d, k, rounds in ((10, 1, 4, 1), (12, 2, 5, 2), (16, 1, 6, 3)):
        cases.hidden("small-grid", case, n, d, k, rounds, limit=2)
    # The centres start together at one end, so they are still moving after many rounds.
    cases.hidden("slow", lines([60, 1, 6, 12], *range(-30, 30)))
    cases.pool(1, lines([24, 1, 4, 15], *range(24)))
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(22, varied)
