from emberkit import Cases, Int, lines


def case(rng, n, k, limit=1000):
    return lines([n, k], Int(-limit, limit).array(rng, n))


def varied(rng):
    return case(rng, rng.randint(1, 7), rng.randint(1, 8), rng.choice((1, 9, 50, 1000)))


with Cases() as cases:
    cases.hidden("single", case, 1, 1)
    cases.hidden("window-of-one", case, 6, 1)
    cases.hidden("whole-list", case, 7, 7)
    cases.hidden("never-full", case, 4, 30)
    cases.hidden("zeros", "4 2\n0 0 0 0\n")
    cases.hidden("extremes", "6 3\n1000 1000 1000 -1000 -1000 -1000\n")
    for n, k in ((5, 2), (9, 3), (20, 7), (50, 12), (120, 5), (200, 30)):
        cases.hidden("random", case, n, k)
    for n, k in ((2, 3), (3, 2), (4, 2), (5, 3)):
        cases.pool(6, case, n, k, limit=9)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
