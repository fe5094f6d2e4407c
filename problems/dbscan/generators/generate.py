from emberkit import Cases, Int, lines


def case(rng, n, d, eps, least, limit):
    return lines([n, d, eps, least], *Int(-limit, limit).array(rng, n, d))


def shared_border(rng, eps):
    """Two clusters on a line, with one border point between them."""
    arms = [side * x for side in (-1, 1) for x in (eps, *(rng.randint(eps + 1, 2 * eps) for _ in range(2)))]
    return lines([7, 1, eps, 4], *rng.sample([0, *arms], 7))


def lopsided_border(rng):
    """The border point is nearer to one cluster's core point than to the other's."""
    near = rng.randint(2, 3)
    arms = [near, *Int(5, near + 4).array(rng, 2), -4, *Int(-8, -5).array(rng, 2)]
    return lines([7, 1, 4, 4], *rng.sample([0, *arms], 7))


def varied(rng):
    """A small grid makes equal points, and points at exactly the radius, common."""
    n, d, eps, least = rng.randint(2, 10), rng.randint(1, 3), rng.choice((1, 2, 3, 5)), rng.randint(1, 4)
    return case(rng, n, d, eps, least, rng.randint(1, 1 + 4 * eps // d))


with Cases() as cases:
    cases.hidden("single-core", "1 1 1 1\n0\n")
    cases.hidden("all-noise", case, 5, 2, 1000, 6, 1000)
    cases.hidden("identical", "4 3 1 4\n" + "7 7 7\n" * 4)
    cases.hidden("all-core", case, 12, 2, 3, 1, 8)
    cases.hidden("chain", lines([40, 2, 5, 3], *([3 * i, 4 * i] for i in range(40))))
    cases.hidden("shared-border", shared_border, 10)
    cases.hidden("shared-border", shared_border, 300)
    for n, d, eps, least, limit in ((20, 1, 3, 4, 25), (30, 2, 3, 4, 9), (45, 2, 5, 5, 16), (60, 3, 4, 4, 9)):
        cases.hidden("random", case, n, d, eps, least, limit)
    cases.hidden("largest", case, 100, 3, 400, 5, 1000)
    cases.pool(4, shared_border, 3)
    for n, d, least, limit in ((3, 1, 2, 4), (5, 1, 3, 5), (6, 2, 3, 3), (7, 2, 4, 3)):
        cases.pool(5, case, n, d, 2, least, limit)
    for _ in range(4):
        cases.hidden("lopsided-border", lopsided_border)
    for n, d, eps, least, limit in ((14, 1, 2, 3, 16), (25, 1, 2, 4, 22), (40, 2, 2, 4, 7), (70, 2, 1, 4, 5)):
        cases.hidden("crowded", case, n, d, eps, least, limit)
    cases.pool(6, lopsided_border)
    cases.pool(4, case, 8, 1, 2, 3, 9)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(16, varied)
