from emberkit import Cases, Real, lines


def case(rng, flags, d, heads, groups, e, limit=1, places=1):
    n, value = len(flags), Real(-limit, limit, places)
    shapes = [(n, d), (d, heads * e), (d, groups * e), (d, groups * e), (heads * e, d)]
    return lines([n, d, heads, groups, e], list(flags)) + "".join(
        lines(*value.array(rng, *shape)) for shape in shapes
    )


def varied(rng):
    flags, groups = rng.choices("011", k=rng.randint(1, 4)), rng.randint(1, 3)
    heads, values = groups * rng.randint(1, 2), rng.choice(((1, 1), (2, 1), (2, 0), (10, 0)))
    return case(rng, flags, rng.randint(1, 2), heads, groups, rng.randint(1, 2), *values)


def opposed(rng, flags):
    """Every score is below -10,000, which is too little for a mask."""
    large, small = Real(8, 10, 0), Real(-2, 2, 1)
    x, wq = large.array(rng, len(flags), 2), large.array(rng, 2, 1)
    rest = [*Real(-10, -8, 0).array(rng, 2, 1), *small.array(rng, 2, 1), small.array(rng, 2)]
    return lines([len(flags), 2, 1, 1, 1], list(flags), *x, *wq, *rest)


with Cases() as cases:
    cases.hidden("single", case, "1", 1, 1, 1, 1, limit=5)
    cases.hidden("all-padding", case, "00", 2, 2, 1, 1)
    cases.hidden("one-head", case, "111", 3, 1, 1, 2)
    cases.hidden("multi-head", case, "1111", 4, 2, 2, 2)
    cases.hidden("multi-query", case, "111", 2, 3, 1, 3)
    cases.hidden("grouped", case, "1111", 3, 4, 2, 2)
    cases.hidden("left-padding", case, "00111", 3, 4, 2, 2)
    cases.hidden("right-padding", case, "11100", 3, 6, 2, 1)
    cases.hidden("gaps", case, "0101101", 2, 6, 3, 2, limit=2)
    cases.hidden("huge-scores", case, "1111", 4, 2, 1, 2, limit=10)
    cases.hidden("huge-masked-scores", case, "101101", 4, 4, 2, 2, limit=10)
    cases.hidden("large", case, "0111111011111110", 8, 6, 2, 4)
    for flags in ("11", "01", "101"):
        cases.pool(3, case, flags, 1, 1, 1, 2, limit=2, places=0)
        cases.pool(4, case, flags, 1, 4, 2, 2)
    cases.pool(4, case, "11", 2, 1, 1, 1, limit=10, places=0)
    cases.hidden("very-low-scores", opposed, "1011")
    cases.pool(2, opposed, "11")
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
