from emberkit import Cases, Real, arguments


def case(rng, batches, rows, d, m, has_bias=True, limit=3, places=1):
    value = Real(-limit, limit, places)
    layer = value.array(rng, m, d), value.array(rng, m) if has_bias else None
    return arguments(*layer, value.array(rng, batches, *rows, d), value.array(rng, batches, *rows, m))


def varied(rng):
    rows = [rng.randint(1, 3) for _ in range(rng.randint(1, 2))]
    sizes = rng.randint(1, 2), rows, rng.randint(1, 3), rng.randint(1, 3)
    return case(rng, *sizes, rng.random() < 0.7, 1, rng.randint(0, 1))


with Cases() as cases:
    cases.hidden("single", case, 1, [1], 1, 1)
    cases.hidden("one-row", case, 1, [1], 3, 2)
    cases.hidden("one-output", case, 1, [4], 3, 1)
    cases.hidden("square", case, 1, [3], 3, 3)
    cases.hidden("no-bias", case, 1, [2], 2, 3, has_bias=False)
    cases.hidden("zero-bias", "[[[2, -1]], [0], [[[1.5, 3], [2, 1]]], [[[2], [0.5]]]]\n")
    cases.hidden("two-batches", case, 2, [3], 2, 4)
    cases.hidden("square-batches", case, 4, [2], 2, 2)
    cases.hidden("sequences", case, 1, [2, 3], 4, 2)
    cases.hidden("cube", case, 2, [2, 2], 2, 2)
    cases.hidden("sequences-no-bias", case, 3, [3, 2], 2, 3, has_bias=False)
    cases.hidden("largest", case, 2, [2, 8], 8, 8, limit=10, places=4)
    for _ in range(5):
        cases.hidden("varied", varied)
    for sizes in ((1, [1], 2, 2), (1, [2], 2, 2), (1, [2], 3, 2), (2, [1], 2, 1), (1, [2, 2], 2, 2)):
        cases.pool(2, case, *sizes)
    cases.pool(2, case, 2, [2], 1, 2, has_bias=False)
    cases.pool(6, varied)
