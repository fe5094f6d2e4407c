from emberkit import Cases, Int, OneOf, lines


def written(rng, n, pairs, time, transfer):
    """Numbers the operators at random, and shuffles the edges."""
    number = rng.sample(range(n), n)
    edges = [[number[u], number[v], transfer.draw(rng)] for u, v in pairs]
    rng.shuffle(edges)
    return lines([n, len(edges)], time.array(rng, n), *edges)


def case(rng, n, m, time, transfer, reach=400, has_cycle=False):
    """An edge goes at most `reach` places forward."""
    starts = [rng.randrange(n - 1) for _ in range(m)]
    pairs = [(u, rng.randint(u + 1, min(u + reach, n - 1))) for u in starts]
    if has_cycle:
        u, v, w = sorted(rng.sample(range(1, n), 3))
        pairs += [(u, v), (v, w), (w, u)]
    return written(rng, n, pairs, time, transfer)


def layered(rng, depth, width, share):
    """All the paths through every layer tie, and a few edges skip a layer."""
    n = depth * width
    chances = {1: share, 2: 0.15}
    pairs = [
        (u, v)
        for u in range(n)
        for v in range(u, n)
        if rng.random() < chances.get(v // width - u // width, 0)
    ]
    return written(rng, n, pairs, OneOf(rng.randint(2, 19)), OneOf(rng.randint(0, 3)))


def varied(rng):
    n = rng.randint(2, 8)
    time, transfer = (
        rng.choice((OneOf(1), Int(1, 2), Int(1, 9))),
        rng.choice((OneOf(0), Int(0, 1), Int(0, 5))),
    )
    return case(rng, n, rng.randint(0, 2 * n), time, transfer)


with Cases() as cases:
    cases.hidden("single", "1 0\n7\n")
    cases.hidden("no-edges", "4 0\n3 8 5 8\n")
    cases.hidden("repeated-edges", case, 3, 9, Int(1, 9), Int(0, 30))
    cases.hidden("whole-cycle", "2 2\n4 5\n0 1 0\n1 0 0\n")
    cases.hidden("cycle-apart", "5 3\n90 80 1 1 1\n0 1 2\n3 4 0\n4 3 0\n")
    cases.hidden("cycle-inside", case, 9, 10, Int(1, 9), Int(0, 5), has_cycle=True)
    cases.hidden("shortcut", "3 3\n2 3 4\n0 1 0\n0 2 0\n2 1 0\n")
    cases.hidden("two-digit-tie", "12 3\n" + "5 " * 11 + "5\n10 0 1\n9 11 1\n9 2 1\n")
    for depth, width in ((3, 3), (4, 3), (7, 4)):
        cases.hidden("many-ties", layered, depth, width, 0.5)
    for n, m in ((6, 7), (10, 14), (20, 30), (40, 90)):
        cases.hidden("random", case, n, m, Int(1, 99), Int(0, 30))
    cases.hidden("many-paths", layered, 50, 3, 1)
    cases.hidden(
        "long-chain", written, 400, [(u, u + 1) for u in range(399)], Int(900_000, 10**6), Int(0, 10**6)
    )
    cases.hidden("largest", case, 400, 1500, Int(1, 9999), Int(0, 99), reach=12)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(2, case, 4, 1, Int(1, 9), Int(0, 5), has_cycle=True)
    cases.pool(1, "3 3\n21 34 45\n1 0 0\n1 2 0\n2 0 0\n")
    for n, m in ((2, 2), (3, 2), (4, 4), (6, 7)):
        cases.pool(4, case, n, m, Int(101, 499), Int(11, 99))
    cases.pool(5, layered, 3, 2, 0.6)
    cases.pool(14, varied)
