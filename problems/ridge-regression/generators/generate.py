from emberkit import Cases, Real, lines


def case(rng, n, m, d, penalty, limit=20, places=2, last=None):
    feature, truth = Real(-limit, limit, places), Real(-4, 4, 2).array(rng, d)
    rows = []
    for x in feature.array(rng, n, d):
        x[-1] = {None: x[-1], "copy": x[0], "constant": 3, "zero": 0}[last]
        y = sum(a * b for a, b in zip(x, truth, strict=True)) + rng.uniform(2, 12)
        rows.append([*x, round(y, places)])
    return lines([n, m, d, penalty], *rows, *feature.array(rng, m, d))


def varied(rng):
    n, d, penalty = rng.randint(1, 5), rng.randint(1, 3), rng.choice((0.1, 1, 2.5, 100))
    last = rng.choice((None, None, None, "copy", "constant", "zero"))
    return case(rng, n, rng.randint(1, 2), d, penalty, rng.choice((3, 20)), rng.randint(0, 1), last)


with Cases() as cases:
    cases.hidden("single", case, 1, 2, 2, 3)
    cases.hidden("one-feature", case, 5, 2, 1, 2.5)
    cases.hidden("few-samples", case, 3, 3, 6, 0.5)
    for last in ("copy", "constant", "zero"):
        cases.hidden(f"{last}-feature", case, 7, 2, 3, 1.5, last=last)
    cases.hidden("strong-penalty", case, 9, 3, 2, 100, limit=3)
    cases.hidden("weak-penalty", case, 12, 3, 4, 0.1, limit=5)
    for n, d, penalty in ((6, 2, 1), (15, 3, 7.25), (30, 5, 40), (50, 6, 12)):
        cases.hidden("random", case, n, 10, d, penalty)
    # A misplaced penalty turns the degenerate cases into noise, so naming it takes enough ordinary ones.
    for n, d, penalty in ((4, 2, 6), (5, 3, 2), (8, 4, 0.75), (10, 2, 25), (11, 5, 9)):
        cases.hidden("small-features", case, n, 2, d, penalty, limit=4)
    for n, d, penalty in ((2, 1, 3), (3, 1, 0.5), (3, 2, 3), (4, 2, 5)):
        cases.pool(6, case, n, 1, d, penalty, limit=5, places=0)
    for n, d, penalty in ((6, 3, 0.3), (7, 2, 60), (20, 6, 0.1)):
        cases.hidden("full-range", case, n, 3, d, penalty)
    for _ in range(3):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
