from emberkit import Cases, Real, arguments


def case(rng, n, temperature, k, p, limit=2, places=2):
    return arguments(Real(-limit, limit, places).array(rng, n), temperature, k, p)


with Cases() as cases:
    cases.hidden("single", arguments([-3], 1, 5, 0.5))
    cases.hidden("no-filter", case, 6, 2, 0, 1)
    cases.hidden("tiny-p", case, 5, 1, 0, 0.0001)
    cases.hidden("tied-greedy", arguments([1, 4, 4, 0], 0.5, 1, 1))
    cases.hidden("all-tied", arguments([2] * 7, 1, 5, 0.7))
    cases.hidden("tied-at-p", arguments([0, 1, 1, 2, 1], 1, 0, 0.7))
    cases.hidden("cold", arguments([19.9, -20, 20, 19.8], 0.1, 1000, 0.8))
    cases.hidden("many-ties", case, 40, 1.5, 13, 0.93, 2, 0)
    for n, temperature, k, p in (
        (8, 0.7, 3, 1),
        (10, 3, 0, 0.6),
        (12, 2, 4, 0.65),
        (20, 0.5, 8, 0.8),
        (30, 10, 30, 0.9),
        (200, 0.8, 50, 0.95),
    ):
        cases.hidden("random", case, n, temperature, k, p)
    for n, temperature, k, p in ((3, 1, 2, 1), (3, 1, 0, 0.77), (4, 2, 3, 0.61), (4, 0.5, 2, 0.83)):
        cases.pool(6, case, n, temperature, k, p, 2, 0)
