from emberkit import Cases, Int, lines


def case(rng, n, k, rounds, limit=640):
    return lines([n, k, rounds], *Int(1, limit).array(rng, n, 2))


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
