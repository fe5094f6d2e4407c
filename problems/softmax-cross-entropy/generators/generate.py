from emberkit import Cases, Int, Real, arguments


def case(rng, n, c, limit=5, places=2):
    return arguments(Real(-limit, limit, places).array(rng, n, c), Int(0, c - 1).array(rng, n))


def varied(rng):
    n, c = Int(1, 4).array(rng, 2)
    low, high, places = rng.choice(
        ((-3, 3, 1), (0, 1, 0), (-60, 60, 0), (-10000, -9997, 0), (-10000, 10000, 0))
    )
    return arguments(Real(low, high, places).array(rng, n, c), Int(0, c - 1).array(rng, n))


with Cases() as cases:
    cases.hidden("one-class", arguments([[3.5], [-2]], [0, 0]))
    cases.hidden("equal", arguments([[2, 2, 2, 2]], [3]))
    cases.hidden("large", arguments([[5000, 5001, 4999], [5002, 5000, 5000]], [0, 2]))
    cases.hidden("negative", arguments([[-5000, -5001], [-5003, -5000]], [1, 1]))
    cases.hidden("distant-rows", arguments([[9000, 9001], [-9000, -9002], [0, 1]], [0, 1, 1]))
    cases.hidden("confident-and-wrong", arguments([[400, -500, 0], [1, 2, 3]], [1, 0]))
    for n, c, limit in ((1, 5, 5), (3, 3, 5), (5, 2, 3), (4, 7, 40), (6, 4, 10000), (8, 10, 4), (32, 32, 20)):
        cases.hidden("random", case, n, c, limit)
    # With few values to get wrong, a summed loss stands out from a gradient that alone is not averaged.
    cases.hidden("one-certain-row", arguments([[100, -100], [0.5, 2]], [0, 0]))
    for n, c in ((1, 2), (2, 2), (2, 3)):
        cases.pool(4, case, n, c, 3, 0)
        cases.pool(4, case, n, c, 2000, 0)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
