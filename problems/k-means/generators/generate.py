from emberkit import Cases, Int, lines


def case(rng, n, d, k, rounds, limit=100):
    return lines([n, d, k, rounds], *Int(-limit, limit).array(rng, n, d))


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
