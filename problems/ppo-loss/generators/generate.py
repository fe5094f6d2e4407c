import math

from emberkit import Cases, Real, arguments


def case(rng, steps, ends=(), drift=0.8, gamma=0.9, lam=0.8, clip=0.2, coef=0.4, limit=3, places=1):
    value = Real(-limit, limit, places)
    old_logp = Real(-4, -drift, 1).array(rng, steps)
    logp = [round(each + Real(-drift, drift, 1).draw(rng), 1) for each in old_logp]
    ratios = [math.exp(new - old) for new, old in zip(logp, old_logp, strict=True)]
    if any(abs(abs(ratio - 1) - clip) < 1e-4 for ratio in ratios):
        return None
    rewards, old_values, values = (value.array(rng, count) for count in (steps, steps + 1, steps))
    options = {"gamma": gamma, "lam": lam, "clip": clip, "value_coef": coef}
    dones = [int(t in ends) for t in range(steps)]
    return arguments(rewards, dones, old_values, old_logp, values, logp, options)


def varied(rng):
    """Few values make advantages of 0 and ratios of 1 common."""
    steps = rng.randint(1, 5)
    ends = [t for t in range(steps) if rng.random() < 0.3]
    options = map(rng.choice, ((0.1, 0.6), (0.5, 0.9, 1), (0, 0.7, 1), (0.1, 0.3), (0, 0.3, 1)))
    return case(rng, steps, ends, *options, *rng.choice(((1, 0), (3, 1))))


with Cases() as cases:
    cases.hidden("one-step", case, 1)
    cases.hidden("all-zero", case, 3, limit=0)
    cases.hidden("all-done", case, 4, range(4))
    cases.hidden("unchanged-policy", case, 5, drift=0)
    cases.hidden("small-drift", case, 5, (4,), 0.1)
    cases.hidden("no-discount", case, 6, (5,), gamma=1, lam=1)
    cases.hidden("one-step-errors", case, 5, (2,), lam=0)
    cases.hidden("no-future", case, 4, gamma=0)
    cases.hidden("no-value-loss", case, 8, coef=0)
    cases.hidden("episodes", case, 12, (0, 4, 5, 9))
    cases.hidden("large-drift", case, 16, (7,), 3)
    cases.hidden("wide-clip", case, 14, (3, 13), 1.5, clip=0.6)
    cases.hidden("largest", case, 64, (20, 41), 0.5, 0.99, 0.95, limit=10)
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(3, case, 2)
    cases.pool(2, case, 2, drift=0.1)
    cases.pool(4, case, 3, (1,))
    cases.pool(3, case, 4, (3,))
    cases.pool(10, varied)
