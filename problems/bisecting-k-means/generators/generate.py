from emberkit import Cases, Int, lines


def text(rng, points, k):
    if len(set(map(tuple, points))) < k:
        return None
    return lines([len(points), len(points[0]), k], *rng.sample(points, len(points)))


def case(rng, n, d, k, limit=100):
    return text(rng, Int(-limit, limit).array(rng, n, d), k)


def twins(rng, copies):
    """Shifted copies of one pair, whose gains tie exactly."""
    gap = rng.randint(1, 7)
    starts = [45 * copy - 90 + rng.randint(0, 9) for copy in range(copies)]
    return text(rng, [[start + offset] for start in starts for offset in (0, gap)], copies + 1)


def creeping(rng, n):
    """The far point is a poor start, so the boundary moves for several iterations."""
    return text(rng, [[100]] + [[round(-100 + 130 * rng.random() ** 0.7)] for _ in range(n - 1)], 2)


def slow(rng):
    """The boundary passes these points about one at a time, and takes 18 iterations."""
    low = [-74, -65, -59, -54, -25, -21, -18, -16, -14, -12, -9, -7, -6, -5, -3, -1]
    shift = rng.randint(-20, 5)
    return text(rng, [[x + shift] for x in (*low, 1, 4, 5, 8, 10, 12, 13, 13, 48, 95)], 2)


def varied(rng):
    """A small grid makes ties and equal points common."""
    n = rng.randint(3, 9)
    return case(rng, n, rng.randint(1, 2), rng.randint(2, min(n, 4)), rng.choice((1, 2, 4, 30)))


with Cases() as cases:
    cases.hidden("two-points", case, 2, 3, 2)
    cases.hidden("a-cluster-each", case, 7, 2, 7)
    cases.hidden("equal-points", "6 1 3\n-9\n-9\n-9\n40\n47\n47\n")
    cases.hidden("middle-point", "3 2 2\n6 6\n-2 0\n2 3\n")
    cases.hidden("rectangle", "4 2 3\n0 0\n8 0\n0 2\n8 2\n")
    cases.hidden("two-far-corners", "4 2 2\n0 0\n1 1\n5 0\n0 5\n")
    cases.hidden("equal-gains", twins, 2)
    cases.hidden("equal-gains", twins, 4)
    cases.hidden("creeping", creeping, 40)
    cases.hidden("slow", slow)
    for n, d, k in ((12, 1, 5), (20, 2, 4), (30, 3, 6), (45, 2, 9), (60, 2, 5)):
        cases.hidden("random", case, n, d, k)
    cases.hidden("largest", case, 80, 4, 10)
    for _ in range(7):
        cases.hidden("varied", varied)
    cases.pool(1, "4 1 3\n3\n3\n14\n19\n")
    cases.pool(1, "4 2 2\n1 1\n7 1\n1 4\n7 4\n")
    cases.pool(1, "5 1 3\n1\n7\n13\n50\n61\n")
    cases.pool(1, "5 1 3\n0\n10\n14\n17\n31\n")
    cases.pool(1, lines([8, 1, 2], 7, 7, 18, 20, 21, 22, 23, 36))
    cases.pool(1, slow)
    cases.pool(2, twins, 2)
    cases.pool(3, creeping, 14)
    cases.pool(5, case, 6, 2, 3, 20)
    cases.pool(5, case, 12, 2, 4, 20)
    cases.pool(14, varied)
