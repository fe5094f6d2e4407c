from emberkit import Cases, Int, lines


def case(rng, n, d, least, limit, classes=2):
    rows = [[*Int(-limit, limit).array(rng, d), rng.randrange(classes)] for _ in range(n)]
    return lines([n, d, least], *rows)


with Cases() as cases:
    cases.hidden("single", case, 1, 2, 1, 9)
    cases.hidden("one-class", case, 6, 2, 1, 9, classes=1)
    cases.hidden("constant-features", "3 2 1\n4 4 0\n4 4 1\n4 4 2\n")
    cases.hidden("no-gain", "6 1 1\n1 0\n1 1\n1 2\n5 2\n5 1\n5 0\n")
    cases.hidden("too-few", "5 1 3\n1 0\n2 0\n3 1\n4 1\n5 1\n")
    cases.hidden("tied-thresholds", "3 1 1\n-7 0\n-2 1\n2 0\n")
    cases.hidden("tied-features", "5 3 2\n0 8 1 0\n0 9 2 0\n0 1 5 3\n0 2 6 3\n0 3 7 3\n")
    cases.hidden("repeated-values", case, 21, 3, 1, 2, classes=3)
    cases.hidden("repeated-values", case, 35, 2, 4, 3)
    for n, d, least in ((9, 2, 2), (15, 3, 6), (27, 4, 1), (45, 2, 15), (60, 5, 3)):
        cases.hidden("random", case, n, d, least, 1000, classes=5)
    cases.pool(1, "2 1 1\n1 0\n4 0\n")
    for n, d, least in ((3, 1, 1), (3, 2, 1), (5, 1, 2), (6, 2, 2)):
        cases.pool(6, case, n, d, least, 5)
