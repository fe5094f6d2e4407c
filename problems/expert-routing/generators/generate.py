from emberkit import Cases, Real, lines


def case(rng, n, experts, k, percent, limit=3, places=2):
    return lines([n, experts, k, percent]) + lines(
        *Real(-limit, limit, places).array(rng, n, experts), sep=","
    )


def varied(rng):
    experts, percent = rng.randint(1, 5), rng.choice((1, 50, 75, 100, 150, 400, rng.randint(1, 200)))
    n, k = rng.randint(1, 6), rng.randint(1, experts)
    score = rng.choice((Real(-1, 1, 0), Real(-3, 3, 1), Real(-1000, -995, 0), Real(-1000, 1000, 0)))
    return lines([n, experts, k, percent]) + lines(*score.array(rng, n, experts), sep=",")


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 100)
    cases.hidden("all-equal", case, 4, 4, 2, 100, limit=0)
    cases.hidden("all-experts", case, 3, 3, 3, 100)
    cases.hidden("top-one", case, 9, 4, 1, 100)
    cases.hidden("capacity-one", case, 6, 4, 2, 1)
    cases.hidden("roomy", case, 5, 4, 2, 400)
    cases.hidden("whole-capacity", case, 10, 5, 2, 50)
    cases.hidden("ties", case, 10, 6, 3, 90, limit=1, places=0)
    cases.hidden("huge-scores", "3 3 2 100\n1000,999.5,-1000\n-998,-1000,-999.25\n800,0,801\n")
    cases.hidden("random", case, 15, 7, 3, 80)
    cases.hidden("random", case, 40, 8, 2, 125, places=1)
    cases.hidden("large", case, 100, 12, 4, 100)
    for shape in ((1, 3, 2, 100), (2, 3, 2, 50), (3, 2, 1, 100), (4, 3, 2, 75)):
        cases.pool(5, case, *shape, limit=2, places=0)
    cases.pool(4, case, 2, 2, 2, 100, limit=1000, places=0)
    # Each capacity is whole, and one too large in floats, for some order of the operations.
    for shape in ((25, 1, 1, 28), (14, 1, 1, 50), (10, 6, 5, 60)):
        cases.hidden("inexact-capacity", case, *shape, places=1)
        cases.pool(1, case, *shape, places=0)
    cases.hidden("many-ties", case, 12, 12, 5, 80, limit=1, places=0)
    cases.hidden("barely-one", case, 1, 3, 1, 1)
    cases.hidden("barely-two", case, 3, 2, 1, 67, limit=0)
    cases.pool(2, case, 1, 12, 6, 100, limit=1, places=0)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
