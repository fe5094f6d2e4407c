from fractions import Fraction
from functools import partial, reduce
from itertools import chain
from operator import add, sub

from emberkit import Cases, Int, lines


def case(rng, n, d, least, limit, classes=2):
    rows = [[*Int(-limit, limit).array(rng, d), rng.randrange(classes)] for _ in range(n)]
    return lines([n, d, least], *rows)


def varied(rng):
    n, limit = rng.randint(1, 9), rng.choice((1, 2, 5, 30))
    return case(rng, n, rng.randint(1, 3), rng.choice((1, 1, 2, 3)), limit, rng.randint(2, 4))


def gains(left, right):
    """A split's gain in the ways that people compute it, after its exact value."""

    def by_shares(side):
        return 1 - reduce(add, ((side.count(c) / len(side)) ** 2 for c in sorted(set(side))))

    def by_counts(side, one=1):
        return 1 - one * sum(side.count(c) ** 2 for c in set(side)) / len(side) ** 2

    def one_by_one(side):
        return reduce(sub, ((side.count(c) / len(side)) ** 2 for c in sorted(set(side))), 1)

    a, b, n, values = len(left), len(right), len(left + right), []
    for gini in partial(by_counts, one=Fraction(1)), by_shares, by_counts, one_by_one:
        whole, first, second = map(gini, (left + right, left, right))
        values.append(whole - (a * first + b * second) / n)
        if isinstance(whole, float):
            values += [whole - a / n * first - b / n * second, whole - (a / n * first + b / n * second)]
    return values


def rounding_misleads(rng, way, has_gain):
    """Floats that are compared with no tolerance choose another split, if gains are computed in that way."""
    if has_gain:
        sides = [Int(0, 2).array(rng, rng.randint(1, 3)) for _ in range(rng.randint(3, 4))]
    else:
        labels = Int(0, 3).array(rng, rng.randint(2, 5))
        sides = [labels * rng.randint(1, 4) for _ in range(2)]
    cuts = [gains([*chain(*sides[:cut])], [*chain(*sides[cut:])]) for cut in range(1, len(sides))]
    exact, rounded = ([0, *(each[index] for each in cuts)] for index in (0, way))
    if exact.index(max(exact)) == rounded.index(max(rounded)) or bool(max(exact)) != has_gain:
        return None
    rows = [[x, label] for x, side in enumerate(sides, rng.randint(-4, 4)) for label in side]
    return lines([len(rows), 1, 1], *rows)


with Cases() as cases:
    cases.hidden("single", case, 1, 2, 1, 9)
    cases.hidden("one-class", case, 6, 2, 1, 9, classes=1)
    cases.hidden("constant-features", "3 2 1\n4 4 0\n4 4 1\n4 4 2\n")
    cases.hidden("no-gain", "6 1 1\n1 0\n1 1\n1 2\n5 2\n5 1\n5 0\n")
    cases.hidden("too-few", "5 1 3\n1 0\n2 0\n3 1\n4 1\n5 1\n")
    cases.hidden("tied-thresholds", "3 1 1\n-7 0\n-2 1\n2 0\n")
    cases.hidden("tied-features", "5 3 2\n0 8 1 0\n0 9 2 0\n0 1 5 3\n0 2 6 3\n0 3 7 3\n")
    cases.hidden("repeated-values", case, 21, 3, 1, 2, classes=3)
    cases.hidden("repeated-values", case, 35, 2, 4, 3)
    for n, d, least in ((9, 2, 2), (15, 3, 6), (27, 4, 1), (45, 2, 15), (60, 5, 3)):
        cases.hidden("random", case, n, d, least, 1000, classes=5)
    cases.pool(1, "2 1 1\n1 0\n4 0\n")
    for n, d, least in ((3, 1, 1), (3, 2, 1), (5, 1, 2), (6, 2, 2)):
        cases.pool(6, case, n, d, least, 5)
    for way in (1, 2, 3, 5, 7, 8):
        cases.hidden("rounded-tie", rounding_misleads, way, True)
        cases.pool(1, rounding_misleads, way, True)
    for way in (1, 2, 4, 6, 7):
        cases.hidden("rounded-zero", rounding_misleads, way, False)
        cases.pool(1, rounding_misleads, way, False)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
