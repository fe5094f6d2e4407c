from emberkit import Cases, Real, lines


def case(rng, sizes, rate, penalty, limit=3, places=2, labels=None):
    n, d, classes, _, _ = sizes
    feature = Real(-limit, limit, places)
    rows = [[*feature.array(rng, d), rng.choice(labels or range(classes))] for _ in range(n)]
    return lines(sizes, [rate, penalty], *rows)


def varied(rng):
    sizes = [rng.randint(1, 6), rng.randint(1, 2), rng.randint(2, 4), rng.randint(1, 5), rng.randint(1, 3)]
    return case(rng, sizes, rng.choice((0.1, 0.37, 1)), rng.choice((0, 0.2, 1)), 2, rng.choice((0, 1)))


with Cases() as cases:
    cases.hidden("single", case, [1, 1, 2, 1, 1], 0.3, 0)
    cases.hidden("zero-features", case, [5, 2, 3, 2, 3], 0.5, 0.1, limit=0)
    cases.hidden("missing-classes", case, [6, 2, 5, 3, 4], 0.2, 0.05, labels=[0, 2])
    cases.hidden("batch-beyond-n", case, [5, 3, 3, 40, 5], 0.4, 0.3)
    cases.hidden("one-at-a-time", case, [7, 2, 3, 1, 3], 0.15, 0.02)
    cases.hidden("last-batch-of-one", case, [9, 2, 4, 4, 2], 0.25, 0)
    cases.hidden("strongest-penalty", case, [6, 2, 3, 2, 4], 1, 1)
    cases.hidden("confidently-wrong", "3 1 3 3 1\n1 0\n100 0\n90 0\n70 1\n")
    cases.hidden("mixed-scales", "4 2 3 4 2\n0.9 0.1\n95 -80 2\n0.03 0.01 1\n-99 60 0\n0.1 -0.2 0\n")
    for n, size in ((6, 6), (8, 3)):
        cases.hidden("large-features", case, [n, 3, 3, size, 2], 0.8, 0.01, limit=100)
    for sizes, penalty in (([8, 2, 2, 4, 6], 0), ([14, 3, 3, 5, 10], 0.1), ([23, 4, 4, 8, 15], 0.03)):
        cases.hidden("random", case, sizes, 0.2, penalty)
    cases.hidden("smallest-rate", case, [12, 2, 3, 5, 20], 0.01, 0.5, limit=10)
    cases.hidden("largest", case, [40, 4, 5, 7, 20], 0.1, 0.01)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, "3 1 2 3 1\n1 0\n98 0\n85 0\n61 1\n")
    cases.pool(1, "2 1 2 2 2\n1 0\n97 0\n0.3 1\n")
    for sizes, penalty in (([2, 1, 3, 2, 1], 0), ([3, 1, 2, 2, 1], 0), ([3, 2, 3, 3, 2], 0.3)):
        cases.pool(4, case, sizes, 0.7, penalty, places=1)
    cases.pool(16, varied)
