from emberkit import Cases, Int, lines


def case(rng, size, width, steps, worst=30, best=1, end=None):
    scores = Int(-worst, -best).array(rng, size, size)
    if end is not None:
        scores = [[end, *row[1:]] for row in scores]
    return lines([size, width, steps], *scores)


def varied(rng):
    """Few distinct scores make ties common, in totals and in averages."""
    size, width, steps = rng.randint(2, 4), rng.choice((1, 2, 2, 3, 4, 8)), rng.randint(1, 5)
    return case(rng, size, width, steps, worst=rng.choice((2, 3, 5, 20)), best=rng.randint(0, 1))


with Cases() as cases:
    cases.hidden("one-step", case, 2, 5, 1)
    cases.hidden("ends-at-once", case, 3, 1, 5, end=0)
    cases.hidden("never-ends", case, 4, 3, 5, end=-1000)
    cases.hidden("greedy", case, 5, 1, 6, end=-20)
    cases.hidden("all-zero", case, 12, 8, 3, worst=0, best=0)
    cases.hidden("wide-beam", case, 2, 8, 4)
    cases.hidden("ties", case, 4, 4, 4, worst=2)
    cases.hidden("ties", case, 12, 5, 3, worst=3)
    cases.hidden("tie-across-parents", "3 2 2\n-9 -2 -1\n-9 -1 -9\n-9 -2 -1\n")
    cases.hidden("end-outside-beam", "3 1 3\n-2 -1 -9\n-9 -9 -8\n-9 -9 -9\n")
    cases.hidden("early-ends", case, 4, 3, 8, end=-6)
    for size, width, steps in ((3, 2, 5), (5, 4, 7), (6, 6, 9)):
        cases.hidden("random", case, size, width, steps, worst=9)
    cases.hidden("large", case, 12, 8, 12, worst=1000)
    cases.pool(1, "2 1 2\n-2 -1\n-9 -8\n")
    for shape in ((2, 2, 3), (3, 1, 2), (3, 2, 3), (3, 3, 3)):
        cases.pool(7, case, *shape, worst=5)
    for size, width, steps in ((3, 3, 4), (3, 5, 6), (4, 2, 5), (5, 6, 4), (4, 8, 7), (12, 8, 2)):
        cases.hidden("many-ties", case, size, width, steps, worst=3)
    cases.pool(1, case, 11, 8, 1, worst=1, best=0)
    cases.pool(1, case, 12, 8, 2, worst=2)
    for _ in range(10):
        cases.hidden("varied", varied)
    cases.pool(24, varied)
