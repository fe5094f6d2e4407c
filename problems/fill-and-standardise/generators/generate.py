from emberkit import Cases, lines


def case(rng, n, d, gaps=0.25, limit=1000):
    rows = [["" if rng.random() < gaps else rng.randint(-limit, limit) for _ in range(d)] for _ in range(n)]
    return lines([n, d]) + lines(*rows, sep=",")


def varied(rng):
    return case(
        rng, rng.randint(1, 6), rng.randint(2, 3), rng.choice((0, 0.3, 0.6)), rng.choice((1, 3, 20, 1000))
    )


with Cases() as cases:
    cases.hidden("one-row", "1 3\n5,,-2\n")
    cases.hidden("all-gaps", "2 2\n,\n,\n")
    cases.hidden("constant", "3 3\n4,1,\n4,,\n4,6,\n")
    cases.hidden("empty-last-row", "5 2\n0,10\n0,9\n3,100\n8,-20\n,\n")
    cases.hidden("no-gaps", case, 6, 3, gaps=0)
    cases.hidden("sparse", case, 12, 4, gaps=0.7)
    cases.hidden("zeros", case, 11, 3, limit=3)
    for n, d in ((5, 2), (9, 3), (15, 4), (30, 5), (50, 6)):
        cases.hidden("random", case, n, d)
    for n in (2, 3, 4, 5):
        cases.pool(6, case, n, 2, limit=5)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(18, varied)
