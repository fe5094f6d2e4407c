from emberkit import Cases, Real, arguments

SCORE, PASSED, WHOLE = Real(-10, 10, 2), Real(0, 1, 0), Real(0, 5, 0)


def case(rng, sizes, reward, eps, shuffled=True):
    ids = rng.sample(range(1001 if sum(sizes) > 5 else 4), len(sizes))
    groups = [group for group, size in zip(ids, sizes, strict=True) for _ in range(size)]
    if shuffled:
        rng.shuffle(groups)
    return arguments(reward.array(rng, len(groups)), groups, eps)


def varied(rng):
    sizes = [rng.randint(1, 4) for _ in range(rng.randint(1, 3))]
    reward = rng.choice((SCORE, PASSED, Real(-3, 3, 1), Real(0.1, 0.1, 1), Real(0.5, 0.5003, 4)))
    return case(rng, sizes, reward, rng.choice((1e-6, 1e-4, 0.1, 1)))


with Cases() as cases:
    cases.hidden("single", arguments([3], [0], 1e-4))
    cases.hidden("all-alone", case, (1, 1, 1), SCORE, 1e-4)
    cases.hidden("equal-rewards", arguments([1, 1, 1, 0, 0, 2, 5], [0, 0, 0, 1, 1, 2, 2], 1e-6))
    cases.hidden("one-group", case, (5,), SCORE, 0.01)
    cases.hidden("tiny-spread", case, (3, 4), Real(0.5, 0.501, 4), 1e-4)
    cases.hidden("contiguous", case, (4, 4, 4), PASSED, 1e-4, shuffled=False)
    cases.hidden("uneven", case, (2, 5, 3), SCORE, 1, shuffled=False)
    for sizes, eps in (((2, 2, 2), 0.1), ((1, 3, 4), 0.001), ((6, 1, 2, 9), 1e-6), ((8,) * 25, 1e-4)):
        cases.hidden("shuffled", case, sizes, SCORE, eps)
    cases.hidden("pass-or-fail", case, (8,) * 4, PASSED, 1e-6)
    for sizes in ((2,), (2, 1), (2, 2), (3, 2)):
        cases.pool(6, case, sizes, WHOLE, 0.1)
    cases.hidden("extreme-ids", arguments([1, 4, 2, -3, 7], [1000, 0, 1000, 0, 1000], 0.01))
    cases.pool(1, arguments([1, 4], [1000, 1000], 0.1))
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
