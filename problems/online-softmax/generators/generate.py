from math import inf

from emberkit import Cases, OneOf, Real, arguments

USUAL, MASKED, VALUE = Real(-3, 3, 1), OneOf(-inf), Real(-5, 5, 1)
LOW, HIGH = Real(-1000, -997, 1), Real(997, 1000, 1)


def case(rng, n, d, *blocks, value=VALUE):
    """Each block is its size, and the kind of its scores."""
    scores = [[kind.draw(rng) for size, kind in blocks for _ in range(size)] for _ in range(n)]
    return arguments(scores, value.array(rng, len(scores[0]), d), [size for size, _ in blocks])


def causal(rng, n, sizes):
    """The last row sees every key, and the order of the keys is reversed."""
    keys = sum(sizes)
    scores = [[USUAL.draw(rng) if j >= n - 1 - i else -inf for j in range(keys)] for i in range(n)]
    return arguments(scores, VALUE.array(rng, keys, 2), sizes)


def varied(rng):
    blocks = [(rng.randint(1, 2), OneOf(-inf, -1, 0, 1)) for _ in range(rng.randint(1, 3))]
    return case(rng, rng.randint(1, 3), rng.randint(1, 2), *blocks, value=Real(-2, 2, 0))


BELOW, MIDDLE, ABOVE = Real(-3, -1.1, 1), Real(-1, 1, 1), Real(1.1, 3, 1)

with Cases() as cases:
    cases.hidden("single", case, 1, 1, (1, BELOW))
    cases.hidden("one-block", case, 2, 3, (4, USUAL))
    cases.hidden("rising", case, 1, 2, (2, BELOW), (1, MIDDLE), (3, ABOVE))
    cases.hidden("falling", case, 2, 2, (2, ABOVE), (2, MIDDLE), (1, BELOW))
    cases.hidden("equal", case, 2, 1, (2, OneOf(1.5)), (3, OneOf(1.5)))
    cases.hidden("key-by-key", case, 3, 3, *[(1, USUAL)] * 4)
    cases.hidden("very-high", case, 2, 2, (2, HIGH), (2, HIGH))
    cases.hidden("very-low", case, 2, 2, (2, LOW), (2, LOW))
    cases.hidden("leaps", case, 2, 1, (2, LOW), (2, HIGH), (2, LOW))
    cases.hidden("masked-first", case, 2, 2, (2, MASKED), (1, MASKED), (2, LOW))
    cases.hidden("masked-between", case, 2, 2, (2, USUAL), (2, MASKED), (2, ABOVE))
    cases.hidden("all-masked", case, 1, 2, (2, MASKED), (1, MASKED))
    cases.hidden("causal", causal, 4, [1, 2, 2])
    cases.hidden("largest", case, 8, 8, *[(8, Real(-9, 9, 4) | MASKED)] * 4, value=Real(-10, 10, 4))
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(2, case, 1, 1, (2, USUAL))
    cases.pool(2, case, 1, 1, (2, MIDDLE), (2, ABOVE))
    cases.pool(2, case, 1, 1, (2, ABOVE), (1, MIDDLE))
    cases.pool(4, case, 2, 2, (2, USUAL), (2, USUAL))
    cases.pool(2, case, 1, 1, (1, MASKED), (2, USUAL))
    cases.pool(1, case, 1, 1, (2, USUAL), (1, MASKED))
    cases.pool(1, case, 1, 1, (1, LOW), (2, HIGH), (1, LOW))
    cases.pool(1, causal, 2, [1, 2])
    cases.pool(5, varied)
