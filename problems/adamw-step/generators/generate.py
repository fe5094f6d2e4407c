from emberkit import Cases, OneOf, Real, arguments


def case(rng, n, step, lr=0.1, betas=(0.9, 0.999), eps=1e-8, decay=0.1, places=2):
    param, grad, m = Real(-3, 3, places).array(rng, 3, n)
    moments = (m, Real(1, 4, places).array(rng, n)) if step > 1 else ([0] * n, [0] * n)
    return arguments(param, grad, *moments, step, lr, betas, eps, decay)


def varied(rng):
    n, step = rng.randint(1, 3), rng.choice((1, 2, 3, 10, 1000, 100000))
    value = rng.choice((Real(-3, 3, 1), Real(-1, 1, 0), Real(-100, 100, 2), Real(-1e-4, 1e-4, 8)))
    grad, m, v = value.array(rng, 3, n)
    moments = (m, [abs(each) for each in v]) if step > 1 else ([0] * n, [0] * n)
    betas = OneOf(0, 0.5, 0.9, 0.9999).array(rng, 2)
    lr, eps, decay = map(rng.choice, ((0.01, 0.3, 1), (1e-8, 1e-3, 1), (0, 0.1, 1)))
    return arguments(Real(-3, 3, 1).array(rng, n), grad, *moments, step, lr, betas, eps, decay)


with Cases() as cases:
    cases.hidden("first-step", case, 3, 1)
    cases.hidden("no-gradient", arguments([4, -2], [0, 0], [0, 0], [0, 0], 1, 0.1, [0.9, 0.999], 1e-8, 0.5))
    cases.hidden(
        "tiny-gradient", arguments([1, 1], [1e-6, -3e-5], [0, 0], [0, 0], 1, 0.1, [0.9, 0.999], 1e-6, 0)
    )
    cases.hidden("no-decay", case, 4, 3, decay=0)
    cases.hidden("no-memory", case, 3, 5, betas=(0, 0))
    cases.hidden("late", case, 4, 100000, lr=0.05)
    cases.hidden("full-decay", case, 2, 2, lr=1, decay=1)
    for n, step, eps in ((1, 2, 0.1), (5, 4, 1), (6, 10, 0.01)):
        cases.hidden("large-eps", case, n, step, 0.3, (0.8, 0.95), eps)
    for n, step in ((8, 2), (16, 30), (64, 500)):
        cases.hidden("random", case, n, step, lr=0.02)
    for step in (1, 2, 3):
        cases.pool(4, case, 1, step, 0.1, (0.5, 0.75), 1, 0.5, 0)
        cases.pool(4, case, 2, step, places=0)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
