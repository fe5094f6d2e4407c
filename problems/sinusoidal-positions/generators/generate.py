from emberkit import Cases, arguments


def varied(rng):
    return arguments(rng.randint(1, 6), rng.randint(1, 9), rng.choice((3, rng.randint(101, 499), 100000)))


with Cases() as cases:
    cases.hidden("smallest", arguments(1, 1, 10000))
    cases.hidden("one-position", arguments(1, 6, 10000))
    cases.hidden("one-column", arguments(7, 1, 10000))
    cases.hidden("one-pair", arguments(9, 2, 10000))
    for length, d, base in ((5, 3, 50), (6, 7, 10000), (4, 9, 2), (3, 63, 500)):
        cases.hidden("odd", arguments(length, d, base))
    for length, d, base in ((4, 4, 10000), (8, 8, 30), (10, 12, 1000000), (64, 6, 10000), (12, 64, 1000)):
        cases.hidden("even", arguments(length, d, base))
    for length in (2, 3):
        for d in (2, 3, 4, 6):
            for base in (4, 64, 10000):
                cases.pool(1, arguments(length, d, base))
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
