from emberkit import Cases, Real, arguments

CALLS = {"m": "merge", "u": "unmerge"}


def case(rng, rows, d, m, rank, alpha, calls, has_bias=True, limit=2, places=1):
    value = Real(-limit, limit, places)
    base = value.array(rng, m, d), value.array(rng, m) if has_bias else None
    adapter = value.array(rng, rank, d), value.array(rng, m, rank), alpha
    batch = value.array(rng, *rows, d), value.array(rng, *rows, m)
    return arguments(*base, *adapter, *batch, [CALLS[each] for each in calls])


def varied(rng):
    rows = [rng.randint(1, 2) for _ in range(rng.randint(1, 2))]
    sizes = (rng.randint(1, 3) for _ in range(3))
    calls = rng.choices("mu", k=rng.randint(0, 4))
    return case(rng, rows, *sizes, rng.randint(1, 4), calls, rng.random() < 0.7, 1, rng.randint(0, 1))


with Cases() as cases:
    cases.hidden("single", case, [1], 1, 1, 1, 2, "m")
    cases.hidden("never-merged", case, [2], 3, 2, 2, 3, "")
    cases.hidden("no-bias", case, [2], 2, 3, 2, 1, "mu", has_bias=False)
    cases.hidden("scale-of-one", case, [2], 3, 3, 2, 2, "mu")
    cases.hidden("merged-twice", case, [1], 3, 2, 2, 5, "mm")
    cases.hidden("unmerged-first", case, [2], 2, 2, 1, 3, "um")
    cases.hidden("unmerged-twice", case, [1], 2, 3, 3, 2, "muu")
    cases.hidden("merged-again", case, [2], 2, 2, 2, 8, "mum")
    cases.hidden("one-unmerge-is-enough", case, [1], 2, 2, 3, 4, "mmumu")
    cases.hidden("sequences", case, [2, 3], 3, 2, 2, 1, "m")
    cases.hidden("rank-above-width", case, [2], 2, 1, 4, 6, "mu", has_bias=False)
    cases.hidden("largest", case, [2, 4], 8, 8, 4, 32, "mu", limit=10, places=4)
    for _ in range(3):
        cases.hidden("varied", varied)
    for calls in ("", "m", "mu", "mm", "u", "muu", "mum"):
        cases.pool(1, case, [1], 2, 2, 2, 3, calls)
    cases.pool(2, case, [1], 2, 1, 1, 2, "mu", has_bias=False)
    cases.pool(1, case, [2, 1], 3, 2, 2, 1, "m")
    cases.pool(4, varied)
