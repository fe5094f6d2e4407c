from emberkit import Cases, Real, arguments


def case(rng, queries, keys, length, widths, limit=1.5, places=1):
    """The widths are D, E, d and c."""
    value, (width, other, d, c) = Real(-limit, limit, places), widths
    matrices = value.array(rng, width, d), value.array(rng, other, d), value.array(rng, other, c)
    sequences = value.array(rng, queries, width), value.array(rng, keys, other)
    return arguments(*matrices, *sequences, length, value.array(rng, queries, c))


def varied(rng):
    keys, widths = rng.randint(1, 4), [rng.randint(1, 3) for _ in range(4)]
    return case(rng, rng.randint(1, 3), keys, rng.randint(1, keys), widths, 1, rng.randint(0, 1))


def extreme(rng, signs, padding):
    """Scores are beyond 10,000, high or low by the sign of each query. Those of the real keys are close."""
    x = [[sign * rng.randint(8, 10)] * 2 for sign in signs]
    memory = [[10, Real(-2, 2, 1).draw(rng)] for _ in range(2)] + [[-10, 1]] * padding
    wk, wv = [[10, 10], [0.001, 0.002]], Real(-2, 2, 1).array(rng, 2, 1)
    return arguments([[10, 9], [9, 10]], wk, wv, x, memory, 2, Real(0.5, 2, 1).array(rng, len(signs), 1))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, (1, 1, 1, 1))
    cases.hidden("one-query", case, 1, 4, 4, (2, 3, 2, 1))
    cases.hidden("one-real-key", case, 3, 3, 1, (2, 2, 3, 2))
    cases.hidden("square", case, 3, 3, 3, (3, 3, 3, 3))
    cases.hidden("square-padded", case, 3, 3, 2, (2, 2, 2, 2))
    cases.hidden("scale-of-one", case, 2, 3, 3, (3, 2, 1, 2))
    cases.hidden("more-queries", case, 5, 2, 2, (1, 3, 4, 2))
    cases.hidden("all-sizes-differ", case, 2, 6, 4, (3, 4, 5, 1))
    cases.hidden("very-high", extreme, [1, 1], 0)
    cases.hidden("very-low", extreme, [-1, -1], 1)
    cases.hidden("high-and-low", extreme, [1, -1], 0)
    cases.hidden("largest", case, 8, 8, 7, (8, 8, 8, 8), 1, 4)
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(3, case, 1, 2, 2, (1, 1, 2, 1))
    cases.pool(3, case, 2, 2, 2, (2, 2, 2, 2))
    cases.pool(3, case, 2, 3, 2, (1, 2, 2, 1))
    cases.pool(1, extreme, [1, -1], 0)
    cases.pool(1, extreme, [-1], 1)
    cases.pool(4, varied)
