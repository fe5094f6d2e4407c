from emberkit import Cases, Real, arguments


def case(rng, groups, warmup, total, min_ratio, start, calls):
    return arguments(Real(0.05, 1, 2).array(rng, groups), warmup, total, min_ratio, start, calls)


def varied(rng):
    """Short schedules make empty phases, and starts on a boundary, common."""
    total = rng.randint(1, 7)
    start = rng.choice((0, rng.randint(0, total + 1)))
    ratio = rng.choice((0, 0.1, 0.35, 0.35, 1))
    return case(rng, rng.randint(1, 2), rng.randint(0, total), total, ratio, start, rng.randint(0, 7))


with Cases() as cases:
    cases.hidden("no-calls", case, 1, 3, 9, 0.1, 0, 0)
    cases.hidden("one-step", case, 1, 0, 1, 0.5, 0, 3)
    cases.hidden("no-warmup", case, 2, 0, 7, 0.1, 0, 7)
    cases.hidden("no-decay", case, 2, 4, 4, 0.25, 0, 6)
    cases.hidden("to-zero", case, 1, 3, 11, 0, 0, 11)
    cases.hidden("constant", case, 1, 3, 8, 1, 0, 9)
    cases.hidden("past-the-end", case, 1, 2, 6, 0.15, 0, 14)
    cases.hidden("frozen-group", arguments([0, 0.3], 2, 7, 0.2, 0, 8))
    cases.hidden("resumed-in-warmup", case, 3, 6, 13, 0.3, 4, 8)
    cases.hidden("resumed-in-decay", case, 2, 5, 20, 0.05, 12, 10)
    cases.hidden("resumed-after-the-end", case, 2, 10, 90, 0.1, 200000, 2)
    cases.hidden("long-run", case, 2, 2000, 100000, 0.1, 61234, 5)
    cases.hidden("largest", case, 4, 10, 55, 0.01, 0, 60)
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(2, case, 1, 3, 10, 0.15, 0, 5)
    cases.pool(2, case, 2, 2, 9, 0.3, 3, 2)
    cases.pool(1, case, 1, 0, 7, 0.2, 0, 2)
    cases.pool(1, case, 1, 3, 3, 0.2, 0, 4)
    cases.pool(1, case, 1, 1, 8, 0.1, 6, 4)
    cases.pool(1, case, 2, 2, 9, 0, 0, 4)
    cases.pool(14, varied)
