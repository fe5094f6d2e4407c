from emberkit import Cases, Int, Real, arguments


def case(rng, n, levels, lean=1):
    """Scores take at most `levels` values, and `lean` moves the positives up among them."""
    labels = Int(0, 1).array(rng, n)
    values = sorted(Real(-5, 5, 1 if n < 10 else 3).array(rng, levels))
    scores = [values[min(levels - 1, max(0, rng.randrange(levels) + lean * label))] for label in labels]
    return arguments(labels, scores) if 0 < sum(labels) < n else None


def varied(rng):
    """A class may have one example, or none."""
    labels = [1] * rng.choice((0, 1, 1, 2, 3, 4)) + [0] * rng.choice((0, 1, 1, 2, 3, 4))
    score = rng.choice((Real(-1, 1, 0), Real(0, 1, 1), Real(-9, 9, 0), Real(999.9997, 1000, 4)))
    return arguments(rng.sample(labels, len(labels)), score.array(rng, len(labels))) if labels else None


with Cases() as cases:
    cases.hidden("single", arguments([1], [0.3]))
    cases.hidden("all-negative", arguments([0, 0, 0], [0.1, 0.5, 0.5]))
    cases.hidden("all-tied", arguments([1, 1, 0, 1, 0], [0.5] * 5))
    cases.hidden("perfect", arguments([0, 1, 0, 1], [-3, 900, -1000, 2]))
    cases.hidden("reversed", arguments([1, 0, 1, 0], [0.1, 0.8, 0.2, 0.9]))
    cases.hidden("nearly-tied", arguments([0, 1, 0, 1], [999.9997, 999.9998, 999.9999, 1000]))
    cases.hidden("worse-than-chance", case, 30, 6, -2)
    for n, levels in ((8, 2), (12, 3), (16, 4), (25, 5), (40, 400), (100, 10), (2000, 150)):
        cases.hidden("random", case, n, levels)
    cases.pool(1, arguments([0, 0], [0.2, 0.7]))
    cases.pool(1, arguments([1, 1], [0.2, 0.7]))
    for n, levels in ((3, 2), (4, 3), (6, 3)):
        cases.pool(7, case, n, levels, 0)
    cases.hidden("one-positive", arguments([0, 0, 1, 0], [0.2, 0.9, 0.6, 0.4]))
    cases.hidden("one-negative", arguments([1, 0, 1, 1], [0.2, 0.5, 0.6, 0.8]))
    cases.hidden("one-pair", arguments([0, 1], [-2, 0]))
    cases.hidden("all-positive", arguments([1, 1, 1], [0.3, 0.1, 0.3]))
    cases.pool(2, case, 24, 3)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(18, varied)
