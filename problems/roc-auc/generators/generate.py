from emberkit import Cases, Int, Real, arguments


def case(rng, n, levels, lean=1):
    """Scores take at most `levels` values, and `lean` moves the positives up among them."""
    labels = Int(0, 1).array(rng, n)
    values = sorted(Real(-5, 5, 1 if n < 10 else 3).array(rng, levels))
    scores = [values[min(levels - 1, max(0, rng.randrange(levels) + lean * label))] for label in labels]
    return arguments(labels, scores) if 0 < sum(labels) < n else None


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
