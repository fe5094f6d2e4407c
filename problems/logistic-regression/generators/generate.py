from emberkit import Cases, Real, lines


def case(rng, n, m, d, steps, rate, penalty, limit=3, places=2, only=None):
    feature, truth = Real(-limit, limit, places), Real(-1, 1, 2).array(rng, d)
    rows = []
    for x in feature.array(rng, n, d):
        score = sum(a * b for a, b in zip(x, truth, strict=True)) / limit + rng.uniform(-0.3, 0.7)
        rows.append([*x, int(score > 0) if only is None else only])
    return lines([n, m, d, steps], [rate, penalty], *rows, *feature.array(rng, m, d))


def varied(rng):
    (n, m, d), is_large = (rng.randint(1, most) for most in (4, 2, 2)), rng.random() < 0.3
    steps = rng.choice((1, 2) if is_large else (0, 1, 2, 3, 10, 100))
    rate, penalty = rng.choice((0.01, 0.3, 0.5)), rng.choice((0, 0.2, 1))
    return case(rng, n, m, d, steps, rate, penalty, *((100, 0) if is_large else (2, 1)))


with Cases() as cases:
    cases.hidden("no-steps", case, 3, 2, 2, 0, 0.1, 0.1)
    cases.hidden("single", case, 1, 1, 1, 3, 0.5, 0)
    cases.hidden("one-step", case, 7, 3, 3, 1, 0.3, 0.5)
    cases.hidden("all-zeros", case, 5, 2, 2, 20, 0.2, 0.3, only=0)
    cases.hidden("all-ones", case, 6, 2, 1, 15, 0.4, 1, only=1)
    cases.hidden("large-scores", "3 2 1 3\n1 0.01\n90 1\n-80 0\n71 1\n-100\n100\n")
    for n, d, steps, rate, penalty in ((5, 2, 2, 1, 0.2), (9, 3, 10, 0.5, 0), (13, 2, 30, 0.1, 0.05)):
        cases.hidden("random", case, n, 4, d, steps, rate, penalty)
    cases.hidden("slow", case, 15, 5, 3, 25, 0.01, 0.9, limit=10)
    cases.hidden("most-steps", case, 10, 5, 2, 100, 0.25, 0.01)
    cases.hidden("most-samples", case, 40, 10, 4, 30, 0.3, 0.02)
    cases.pool(1, "1 1 1 0\n0.5 0\n1 1\n2\n")
    cases.pool(1, "1 1 1 1\n1 0\n50 1\n-50\n")
    for n, d, steps, penalty in ((3, 1, 1, 0), (2, 1, 2, 0.5), (3, 1, 2, 0.5), (3, 2, 3, 0.1)):
        cases.pool(5, case, n, 1, d, steps, 0.4, penalty, places=0)
    # The probabilities print as 0.5000, on both sides of it.
    cases.hidden("nearly-half", "1 2 1 1\n0.01 0\n1 0\n-0.99\n-1.01\n")
    cases.pool(1, "1 1 1 1\n0.01 0\n1 0\n-0.98\n")
    # The training itself meets scores beyond the range of exp, of either sign.
    cases.hidden("large-in-training", "3 1 1 4\n1 0.1\n100 1\n-90 0\n-60 1\n0.1\n")
    cases.pool(1, "2 1 1 2\n1 0\n60 1\n-60 0\n0\n")
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
