from emberkit import Cases, Int, lines


def case(rng, n, d, h, c, percent, limit=9):
    value = Int(-limit, limit)
    return lines(
        [n, d, h, c, percent], *value.array(rng, h, d), *value.array(rng, c, h), *value.array(rng, n, d)
    )


def varied(rng):
    n, d, c = rng.randint(1, 2), rng.randint(1, 3), rng.randint(1, 2)
    percent = rng.choice((0, 25, 50, 99, rng.randint(1, 98), rng.randint(1, 98)))
    return case(rng, n, d, rng.randint(1, 7), c, percent, rng.choice((1, 2, 9, 100)))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1, 99)
    cases.hidden("none-removed", case, 2, 3, 4, 2, 0)
    cases.hidden("rounds-to-none", case, 2, 2, 3, 2, 33)
    cases.hidden("one-kept", case, 3, 3, 6, 2, 99)
    cases.hidden("zeros", case, 1, 2, 4, 2, 50, limit=0)
    cases.hidden("ties", case, 3, 2, 12, 2, 50, limit=1)
    cases.hidden("one-heavy-weight", "2 3 3 1 34\n5 0 0\n2 -2 2\n-4 -4 1\n1 2 3\n1 1 2\n-1 -2 3\n")
    cases.hidden("inexact-share", case, 1, 2, 50, 1, 58)
    cases.hidden("random", case, 4, 4, 9, 3, 40)
    cases.hidden("random", case, 5, 6, 17, 4, 70)
    cases.hidden("random", case, 8, 9, 31, 5, 25, limit=100)
    cases.hidden("large", case, 20, 10, 50, 10, 45, limit=100)
    cases.pool(1, "1 2 2 1 50\n4 0\n3 2\n1 2\n1 1\n")
    cases.pool(1, case, 1, 1, 50, 1, 58, limit=2)
    for h, percent in ((2, 50), (3, 60), (4, 50)):
        cases.pool(7, case, 1, 2, h, 1, percent, limit=3)
    # In floats, the share that is kept comes out a little too large.
    for h, percent in ((10, 70), (25, 44)):
        cases.hidden("inexact-rest", case, 1, 2, h, 1, percent)
        cases.pool(1, case, 1, 1, h, 1, percent)
    # Libraries sort short arrays stably, so it takes a long one to show an unstable sort.
    for h, percent in ((24, 50), (50, 30)):
        cases.hidden("many-ties", case, 1, 2, h, 1, percent, limit=1)
    cases.pool(2, case, 1, 1, 20, 1, 50, limit=1)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(16, varied)
