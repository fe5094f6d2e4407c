from emberkit import Cases, Real, arguments


def case(rng, tokens, past, window, heads, groups, d, limit=1, places=1):
    value, width = Real(-limit, limit, places), heads * d
    caches = value.array(rng, 2, groups, past, d) if past else [None, None]
    weights = [value.array(rng, width, count * d) for count in (heads, groups, groups, heads)]
    return arguments(value.array(rng, tokens, width), *caches, *weights, heads, window)


def varied(rng):
    window, groups = rng.randint(1, 4), rng.randint(1, 2)
    sizes = rng.randint(1, 4), rng.randint(0, window), window, groups * rng.randint(1, 2), groups
    return case(rng, *sizes, rng.randint(1, 2), *rng.choice(((1, 1), (2, 1), (10, 0))))


def opposed(rng, tokens):
    """Every score is below -10,000, which is too little for a mask."""
    large = Real(8, 10, 0)
    wq, wk, (wv, wo) = (
        large.array(rng, 2, 2),
        Real(-10, -8, 0).array(rng, 2, 2),
        Real(-2, 2, 1).array(rng, 2, 2, 2),
    )
    return arguments(large.array(rng, tokens, 2), None, None, wq, wk, wv, wo, 1, 2)


with Cases() as cases:
    cases.hidden("first-token", case, 1, 0, 4, 2, 2, 2)
    cases.hidden("prefill", case, 4, 0, 8, 2, 2, 2)
    cases.hidden("one-step", case, 1, 3, 8, 2, 1, 2)
    cases.hidden("chunk", case, 3, 2, 8, 1, 1, 3)
    cases.hidden("full-cache", case, 1, 3, 3, 2, 2, 2)
    cases.hidden("window-of-one", case, 3, 1, 1, 2, 1, 2)
    cases.hidden("long-prompt", case, 6, 0, 3, 2, 1, 2)
    cases.hidden("evicting-chunk", case, 3, 4, 4, 2, 2, 2)
    cases.hidden("grouped", case, 2, 2, 4, 4, 2, 2)
    cases.hidden("uneven-groups", case, 3, 3, 5, 6, 2, 1)
    cases.hidden("large-scores", case, 3, 2, 4, 2, 1, 2, 10, 0)
    cases.hidden("large-prefill", case, 4, 0, 6, 1, 1, 3, 10, 0)
    cases.hidden("largest", case, 16, 24, 32, 4, 2, 4)
    for sizes in (
        (2, 0, 2, 1, 1, 1),
        (1, 2, 2, 1, 1, 1),
        (2, 2, 3, 1, 1, 1),
        (2, 1, 3, 2, 1, 1),
        (1, 1, 2, 4, 2, 1),
        (2, 1, 2, 2, 2, 2),
    ):
        cases.pool(3, case, *sizes, 2, 0)
    cases.pool(6, case, 2, 0, 2, 1, 1, 2, 10, 0)
    cases.hidden("very-low-scores", opposed, 4)
    cases.pool(2, opposed, 2)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
