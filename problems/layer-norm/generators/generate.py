from emberkit import Cases, Real, arguments


def case(rng, n, d, eps, limit=5, places=2):
    gamma, beta = Real(-2, 2, 1).array(rng, 2, d)
    return arguments(Real(-limit, limit, places).array(rng, n, d), gamma, beta, eps)


def varied(rng):
    values = rng.choice(((5, 1), (1, 0), (0.002, 4), (100, 2)))
    return case(rng, rng.randint(1, 3), rng.randint(1, 4), rng.choice((1e-6, 1e-5, 0.01, 1)), *values)


with Cases() as cases:
    cases.hidden("one-feature", case, 3, 1, 1e-5)
    cases.hidden("zeros", arguments([[0, 0, 0], [1, 2, 6]], [1, 2, 3], [0.5, 0, -1], 1e-5))
    cases.hidden("constant", arguments([[7, 7], [-3, -3]], [2, -1], [1, 4], 1e-6))
    cases.hidden("tiny", case, 2, 4, 1e-6, 0.002, 4)
    cases.hidden("large", case, 3, 5, 1e-5, 100)
    for n, d, eps in (
        (1, 2, 1),
        (1, 6, 0.01),
        (2, 2, 0.1),
        (4, 4, 0.001),
        (5, 3, 0.5),
        (3, 8, 1e-5),
        (32, 32, 1e-5),
    ):
        cases.hidden("random", case, n, d, eps)
    for n, d, eps in ((1, 2, 1), (1, 3, 0.1), (2, 2, 0.01), (2, 3, 1e-5)):
        cases.pool(6, case, n, d, eps, 4, 0)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
