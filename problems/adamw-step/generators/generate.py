from emberkit import Cases, Real, arguments


def case(rng, n, step, lr=0.1, betas=(0.9, 0.999), eps=1e-8, decay=0.1, places=2):
    param, grad, m = Real(-3, 3, places).array(rng, 3, n)
    moments = (m, Real(1, 4, places).array(rng, n)) if step > 1 else ([0] * n, [0] * n)
    return arguments(param, grad, *moments, step, lr, betas, eps, decay)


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
