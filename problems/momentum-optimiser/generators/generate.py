from emberkit import Cases, Real, arguments


def case(
    rng, steps, k, n, mu=0.9, tau=0, decay=0, nesterov=False, gaps=0, restart=None, rates=(0.1,), limit=3
):
    value = Real(-limit, limit, 0 if limit == 1 else 1)
    used = (
        [[rng.random() >= gaps for _ in range(k)] for _ in range(steps)] if type(gaps) is not list else gaps
    )
    options = {"momentum": mu, "dampening": tau, "weight_decay": decay, "nesterov": nesterov}
    schedule = [rates[t % len(rates)] for t in range(steps)]
    return arguments(value.array(rng, k, n), value.array(rng, steps, k, n), used, schedule, options, restart)


def varied(rng):
    steps, mu = rng.randint(1, 4), rng.choice((0, 0.5, 0.9, 0.9, 1))
    tau, nesterov = rng.choice(((0, False), (0.3, False), (0, True))) if mu else (0, False)
    sizes = steps, rng.randint(1, 2), rng.randint(1, 2)
    loop = rng.choice((0, 0.4)), rng.choice((None, rng.randrange(steps))), rng.choice(((0.3,), (0.2, 0, 0.7)))
    return case(rng, *sizes, mu, tau, rng.choice((0, 0.2)), nesterov, *loop, rng.choice((1, 3, 3)))


LATE = [[True, False], [False, True], [True, True]]

with Cases() as cases:
    cases.hidden("one-step", case, 1, 1, 1)
    cases.hidden("no-momentum", case, 3, 2, 2, mu=0, decay=0.1)
    cases.hidden("no-gradients", case, 2, 2, 2, decay=0.5, gaps=1)
    cases.hidden("momentum", case, 4, 2, 3)
    cases.hidden("dampening", case, 4, 1, 3, tau=0.4)
    cases.hidden("decay", case, 4, 2, 2, decay=0.05)
    cases.hidden("nesterov", case, 4, 1, 3, nesterov=True)
    cases.hidden("nesterov-decay", case, 4, 2, 2, decay=0.3, nesterov=True)
    cases.hidden("changing-rate", case, 5, 1, 2, decay=0.1, rates=(0.5, 0, 0.02))
    cases.hidden("late-parameter", case, 3, 2, 2, tau=0.5, gaps=LATE)
    cases.hidden("restart-at-once", case, 3, 2, 2, tau=0.2, restart=0)
    cases.hidden("restart", case, 4, 2, 2, tau=0.2, restart=2)
    cases.hidden("restart-with-gaps", case, 3, 2, 2, tau=0.6, decay=0.1, gaps=LATE, restart=1)
    cases.hidden("zero-velocity", case, 4, 4, 1, tau=0.5, limit=1)
    cases.hidden("largest", case, 12, 4, 6, 0.95, 0.1, 0.01, False, 0.2, 7, (0.3, 0.1), 10)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(2, case, 2, 1, 2)
    cases.pool(2, case, 2, 1, 2, decay=0.3, nesterov=True)
    cases.pool(2, case, 3, 1, 1, decay=0.2, rates=(0.3, 0.7))
    cases.pool(2, case, 2, 1, 2, tau=0.3, restart=1)
    cases.pool(2, case, 3, 2, 1, tau=0.4, gaps=LATE)
    cases.pool(1, case, 3, 2, 1, tau=0.4, gaps=LATE, restart=1)
    cases.pool(3, case, 3, 3, 1, tau=0.4, limit=1)
    cases.pool(12, varied)
