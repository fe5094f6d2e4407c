import math
from itertools import pairwise

from emberkit import Cases, Int, lines


def distribution(rng, size, parts, has_zeros):
    """Probabilities that are multiples of 1 / parts."""
    cuts = rng.choices(range(parts + 1), k=size - 1) if has_zeros else rng.sample(range(1, parts), size - 1)
    return [(high - low) / parts for low, high in pairwise([0, *sorted(cuts), parts])]


def two_best(initial, transition, emission, observed):
    def log(p):
        return math.log(p) if p else -math.inf

    states = range(len(initial))
    tops = [[log(initial[j] * emission[j][observed[0]]), -math.inf] for j in states]
    for symbol in observed[1:]:
        ways = [[score + log(transition[i][j]) for i in states for score in tops[i]] for j in states]
        tops = [[score + log(emission[j][symbol]) for score in sorted(ways[j])[-2:]] for j in states]
    return sorted(score for top in tops for score in top)[-2:]


def case(rng, n, m, length, parts=100, has_zeros=False, is_possible=True):
    initial, *transition = (distribution(rng, n, parts, has_zeros) for _ in range(n + 1))
    emission = [distribution(rng, m, parts, has_zeros) for _ in range(n)]
    observed = Int(0, m - 1).array(rng, length)
    second, best = two_best(initial, transition, emission, observed)
    if second > best - 1e-4 or (best > -math.inf) != is_possible:
        return None
    return lines([n, m, length], initial, *transition, *emission, observed)


def varied(rng):
    sizes = rng.randint(2, 4), rng.randint(1, 3), rng.randint(1, 7)
    return case(rng, *sizes, rng.choice((4, 5, 10)), has_zeros=True)


with Cases() as cases:
    cases.hidden("one-symbol", case, 3, 3, 1)
    cases.hidden("one-state", case, 1, 4, 6)
    cases.hidden("no-evidence", case, 3, 1, 5)
    cases.hidden(
        "one-way", "3 2 6\n1 0 0\n0.6 0.4 0\n0 0.7 0.3\n0 0 1\n0.9 0.1\n0.2 0.8\n0.95 0.05\n0 1 1 0 0 1\n"
    )
    cases.hidden("impossible-start", "2 2 1\n0 1\n0.5 0.5\n0.5 0.5\n0.5 0.5\n1 0\n1\n")
    for length in (4, 9):
        cases.hidden("impossible", case, 3, 4, length, 4, has_zeros=True, is_possible=False)
    for n, m, length in ((2, 2, 5), (3, 3, 8), (4, 2, 12), (3, 6, 20), (6, 5, 40)):
        cases.hidden("random", case, n, m, length)
    cases.hidden("sparse", case, 6, 4, 30, 10, has_zeros=True)
    for n in (2, 3):
        cases.hidden("underflow", case, n, 10, 400)
    cases.hidden("largest", case, 8, 10, 500)
    for _ in range(8):
        cases.hidden("varied", varied)
    for n, length in ((2, 1), (2, 2), (2, 3), (3, 3), (3, 5)):
        cases.pool(3, case, n, 2, length)
    cases.pool(3, case, 2, 2, 3, 2, has_zeros=True, is_possible=False)
    cases.pool(1, lines([1, 2, 170], 1, 1, [0.01, 0.99], [0] * 170))
    cases.pool(14, varied)
