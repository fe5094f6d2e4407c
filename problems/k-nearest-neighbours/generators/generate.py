from emberkit import Cases, Int, lines


def case(rng, n, m, d, k, limit, classes=3):
    labels, feature = rng.sample(range(100), classes), Int(-limit, limit)
    samples = [[*feature.array(rng, d), rng.choice(labels)] for _ in range(n)]
    return lines([n, m, d, k], *samples, *feature.array(rng, m, d))


def varied(rng):
    n, d, limit = rng.randint(1, 8), rng.randint(1, 3), rng.choice((1, 2, 9, 100))
    return case(rng, n, rng.randint(1, 3), d, rng.randint(1, n), limit, rng.randint(1, 4))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1, 9)
    cases.hidden("everyone-votes", case, 6, 4, 2, 6, 9)
    cases.hidden("one-class", case, 5, 2, 2, 3, 9, classes=1)
    cases.hidden("tied-vote", "4 2 1 4\n1 99\n2 0\n3 0\n4 99\n0\n2\n")
    for k in (1, 2, 4, 6):
        cases.hidden("crowded", case, 16, 12, 2, k, 2)
    for n, d, k in ((12, 3, 3), (30, 4, 5), (60, 1, 8), (100, 5, 15)):
        cases.hidden("random", case, n, 20, d, k, 100, classes=5)
    cases.pool(1, "2 1 2 1\n3 3 1\n0 5 2\n0 0\n")
    cases.pool(1, "4 1 1 4\n1 1\n2 2\n3 2\n4 1\n0\n")
    for n, d, k in ((3, 1, 1), (4, 1, 2), (5, 2, 3), (6, 2, 4)):
        cases.pool(6, case, n, 2, d, k, 2)
    # Libraries sort short arrays stably, so it takes a long one to show an unstable sort.
    for n, k in ((24, 3), (50, 6), (100, 9)):
        cases.hidden("many-ties", case, n, 9, 2, k, 1, classes=5)
    cases.pool(3, case, 20, 2, 1, 3, 1, classes=4)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(18, varied)
