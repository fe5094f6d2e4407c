from emberkit import Cases, Real, lines


def case(rng, n, d, w, g, limit=2, places=2):
    return lines([n, d, w, g], *Real(-limit, limit, places).array(rng, 3 * n, d))


def varied(rng):
    n, values = rng.randint(1, 6), rng.choice(((2, 0), (2, 1), (2, 1), (100, 0)))
    return case(rng, n, rng.randint(1, 3), rng.randint(1, n + 1), rng.randint(0, n), *values)


def opposed(rng, n, w, g):
    """Every score is below -10,000, which is too little for a mask."""
    rows = (Real(low, low + 9, 0).array(rng, n, 2) for low in (91, -100, -5))
    return lines([n, 2, w, g], *(row for matrix in rows for row in matrix))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 0)
    cases.hidden("only-itself", case, 4, 2, 1, 0)
    cases.hidden("wide-window", case, 4, 3, 64, 0)
    cases.hidden("all-sinks", case, 5, 2, 1, 5)
    cases.hidden("no-sinks", case, 7, 2, 3, 0)
    cases.hidden("one-sink", case, 6, 3, 2, 1)
    cases.hidden("overlap", case, 9, 2, 4, 3)
    cases.hidden("very-low-scores", "3 1 2 0\n100\n100\n100\n-99.99\n-100\n100\n1\n2\n3\n")
    cases.hidden("huge-scores", case, 7, 3, 3, 1, limit=100)
    cases.hidden("random", case, 12, 4, 5, 2)
    cases.hidden("random", case, 25, 5, 2, 7)
    cases.hidden("large", case, 64, 8, 12, 4)
    for shape in ((2, 1, 1, 0), (3, 2, 2, 0), (3, 1, 1, 2), (4, 2, 2, 1)):
        cases.pool(5, case, *shape, places=0)
    cases.pool(4, case, 2, 1, 2, 0, limit=100, places=0)
    cases.hidden("all-scores-low", opposed, 6, 2, 1)
    cases.pool(2, opposed, 2, 1, 0)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(16, varied)
