import math

from emberkit import Cases, Int, Real, arguments


def case(rng, count, steps, max_norm, scale=1, shape=(1, 2), limit=5, places=1, tokens=(1, 9), bad=()):
    """`bad` lists the overflows, each as a micro-batch, a parameter and a value."""
    value = Real(-limit, limit, places)
    weights, biases = value.array(rng, count, *shape), value.array(rng, count, shape[0])
    for batch, parameter, overflow in bad:
        row = rng.choice(weights[batch]) if parameter == 0 else biases[batch]
        row[rng.randrange(len(row))] = overflow
    return arguments(weights, biases, Int(*tokens).array(rng, count), steps, max_norm, scale)


def varied(rng):
    count = rng.randint(1, 5)
    overflow = rng.randrange(count), rng.randint(0, 1), rng.choice((math.inf, -math.inf, math.nan))
    options = rng.randint(1, 3), rng.choice((0.3, 1, 4)), rng.choice((1, 1, 4)), Int(1, 2).array(rng, 2)
    return case(rng, count, *options, *rng.choice(((1, 0), (5, 1))), (1, 3), rng.choice(([], [], [overflow])))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 0.5)
    cases.hidden("zeros", case, 3, 2, 1, limit=0)
    cases.hidden("at-the-limit", arguments([[[3]], [[-6]]], [[4], [8]], [2, 7], 1, 5, 1))
    cases.hidden("never-full", case, 3, 8, 1)
    cases.hidden("never-clipped", case, 6, 2, 100)
    cases.hidden("equal-sizes", case, 6, 3, 1, shape=(2, 2), tokens=(8, 8))
    cases.hidden("left-over", case, 5, 3, 2, shape=(3, 3))
    cases.hidden("tiny", case, 4, 2, 0.01, limit=0.03, places=4)
    cases.hidden("scaled", case, 5, 2, 1.5, 128, (2, 3), 200)
    cases.hidden("infinity-first", case, 6, 3, 1, bad=[(0, 0, math.inf)])
    cases.hidden("nan-last", case, 5, 2, 3, bad=[(1, 1, math.nan)])
    cases.hidden("opposite-infinities", case, 4, 2, 1, bad=[(0, 1, math.inf), (1, 1, -math.inf)])
    cases.hidden("overflow-in-flush", case, 5, 3, 1, 8, bad=[(4, 1, -math.inf)])
    cases.hidden("largest", case, 12, 5, 10, 1024, (4, 4), 10000, tokens=(1, 4096))
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(1, case, 1, 1, 1, limit=0)
    cases.pool(3, case, 2, 2, 1.5)
    cases.pool(2, case, 3, 2, 9)
    cases.pool(2, case, 2, 2, 0.7, 4)
    cases.pool(1, case, 2, 2, 1.5, shape=(2, 2))
    for batch, overflow in ((0, math.inf), (1, math.nan)):
        cases.pool(1, case, 4, 2, 2, bad=[(batch, batch, overflow)])
    cases.pool(12, varied)
