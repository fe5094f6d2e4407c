from itertools import accumulate
from math import exp

from emberkit import Cases, Real, arguments


def case(rng, n, temperature, k, p, limit=2, places=2):
    logits = Real(-limit, limit, places).array(rng, n)
    sums = list(accumulate(exp(z / temperature) for z in sorted(logits, reverse=True)[: k or None]))
    is_close = p < 1 and any(abs(each / sums[-1] - p) < 1e-5 for each in sums)
    return None if is_close else arguments(logits, temperature, k, p)


def varied(rng):
    n, temperature = rng.randint(1, 6), rng.choice((0.1, 0.5, 1, 2, 10))
    p = rng.choice((1, 0.0001, 0.9999, *Real(0.05, 0.95, 2).array(rng, 3)))
    return case(rng, n, temperature, rng.randint(0, n + 1), p, *rng.choice(((1, 0), (2, 1), (20, 0))))


with Cases() as cases:
    cases.hidden("single", arguments([-3], 1, 5, 0.5))
    cases.hidden("no-filter", case, 6, 2, 0, 1)
    cases.hidden("tiny-p", case, 5, 1, 0, 0.0001)
    cases.hidden("tied-greedy", arguments([1, 4, 4, 0], 0.5, 1, 1))
    cases.hidden("all-tied", arguments([2] * 7, 1, 5, 0.7))
    cases.hidden("tied-at-p", arguments([0, 1, 1, 2, 1], 1, 0, 0.7))
    cases.hidden("cold", arguments([19.9, -20, 20, 19.8], 0.1, 1000, 0.8))
    cases.hidden("many-ties", case, 40, 1.5, 13, 0.93, 2, 0)
    for n, temperature, k, p in (
        (8, 0.7, 3, 1),
        (10, 3, 0, 0.6),
        (12, 2, 4, 0.65),
        (20, 0.5, 8, 0.8),
        (30, 10, 30, 0.9),
        (200, 0.8, 50, 0.95),
    ):
        cases.hidden("random", case, n, temperature, k, p)
    for n, temperature, k, p in ((3, 1, 2, 1), (3, 1, 0, 0.77), (4, 2, 3, 0.61), (4, 0.5, 2, 0.83)):
        cases.pool(6, case, n, temperature, k, p, 2, 0)
    # Libraries sort short arrays stably, so it takes a long one to show an unstable sort.
    for n, k, p in ((24, 5, 1), (60, 30, 1), (50, 0, 0.37), (150, 70, 0.53)):
        cases.hidden("long-ties", case, n, 2, k, p, 1, 0)
    cases.pool(2, case, 20, 1, 9, 1, 1, 0)
    cases.pool(1, case, 20, 1, 0, 0.37, 1, 0)
    # In floats, these probabilities add up to less than 1.
    cases.hidden("sum-below-one", arguments([3] * 10, 1, 0, 1))
    cases.pool(1, arguments([0] * 6, 1, 0, 1))
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(18, varied)
