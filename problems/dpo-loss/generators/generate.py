from emberkit import Cases, Int, Real, arguments


def mask(rng, length):
    start, end = sorted(rng.sample(range(length + 1), 2))
    return [int(start <= t < end) for t in range(length)]


def case(rng, n, s, t, beta, lowest=-6, places=2):
    log_probs = [Real(lowest, 0, places).array(rng, n, length) for length in (s, t, s, t)]
    masks = [[mask(rng, length) for _ in range(n)] for length in (s, t)]
    return arguments(*log_probs, *masks, beta)


def far_apart(length, chosen, rejected):
    """The reference has the policy's log-probabilities the other way round."""
    a, b, ones = ([[value] * length] for value in (chosen, rejected, 1))
    return arguments(a, b, b, a, ones, ones, 1)


def varied(rng):
    """Its masks may have holes."""
    n, lengths = rng.randint(1, 3), Int(1, 4).array(rng, 2)
    value = rng.choice((Real(-4, 0, 1), Real(-2, 0, 0), Real(-100, 0, 0)))
    log_probs = [value.array(rng, n, length) for length in lengths * 2]
    masks = [Int(0, 1).array(rng, n, length) for length in lengths]
    is_valid = all(any(row) for each in masks for row in each)
    return arguments(*log_probs, *masks, rng.choice((0.1, 0.5, 1))) if is_valid else None


with Cases() as cases:
    cases.hidden("one-token", case, 1, 1, 1, 0.5)
    cases.hidden("untrained", far_apart(3, -2, -2))
    cases.hidden("far-ahead", far_apart(8, -0.5, -95))
    cases.hidden("behind", far_apart(3, -12, -1))
    cases.hidden("far-behind", far_apart(8, -90, -1))
    cases.hidden("furthest-behind", far_apart(16, -100, 0))
    for n, s, t, beta in (
        (1, 5, 3, 0.1),
        (2, 2, 2, 1),
        (3, 4, 6, 0.3),
        (4, 4, 4, 0.05),
        (5, 1, 7, 0.5),
        (8, 16, 16, 0.1),
    ):
        cases.hidden("random", case, n, s, t, beta)
    cases.hidden("wide-range", case, 4, 8, 8, 0.9, -100)
    cases.pool(1, far_apart(1, -50, -1))
    cases.pool(1, far_apart(5, -100, 0))
    for n, s, t in ((1, 2, 1), (1, 3, 2), (2, 2, 2)):
        cases.pool(7, case, n, s, t, 0.5, -4, 0)
    cases.pool(1, far_apart(5, 0, -100))
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
