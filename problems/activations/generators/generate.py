from emberkit import Cases, OneOf, Real, arguments

USUAL, FEW = Real(-3, 3, 2), OneOf(-1000, -2, -1, 0, 0, 1, 2, 1000)


def case(rng, n, d, value, upstream=USUAL):
    return arguments(value.array(rng, n, d), upstream.array(rng, n, d))


def varied(rng):
    return case(rng, rng.randint(1, 2), rng.randint(1, 3), FEW, Real(-2, 2, 0))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, Real(0.5, 2, 2))
    cases.hidden("zeros", case, 2, 2, OneOf(0))
    cases.hidden("zero-among-others", "[[[0, 1.25, -0.75]], [[-1.5, 2, 3]]]\n")
    cases.hidden("negative", case, 2, 3, Real(-3, -0.1, 2))
    cases.hidden("positive", case, 3, 2, Real(0.1, 3, 2))
    cases.hidden("upstream-of-ones", case, 1, 4, USUAL, OneOf(1))
    cases.hidden("near-zero", case, 2, 3, Real(-0.001, 0.001, 4))
    cases.hidden("tails", case, 2, 4, Real(3, 8, 2) | Real(-8, -3, 2))
    cases.hidden("far-tails", case, 2, 4, Real(8, 40, 1) | Real(-40, -8, 1))
    cases.hidden("very-high", case, 1, 3, Real(800, 1000, 0))
    cases.hidden("very-low", case, 1, 3, Real(-1000, -800, 0))
    cases.hidden("both-extremes", "[[[-1000, 0.3], [1000, -1.7]], [[2, -1], [-3, 0.5]]]\n")
    cases.hidden("largest", case, 8, 8, Real(-5, 5, 4), Real(-10, 10, 4))
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(4, case, 1, 1, Real(-2, 2, 1))
    cases.pool(5, case, 1, 2, Real(-2, 2, 1))
    cases.pool(2, case, 2, 2, Real(-3, 3, 1))
    cases.pool(1, case, 1, 1, OneOf(0))
    cases.pool(1, case, 1, 1, OneOf(1000))
    cases.pool(1, case, 1, 1, OneOf(-1000))
    cases.pool(5, varied)
