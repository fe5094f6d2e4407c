from emberkit import Cases, Int, lines


def case(rng, n, d, labels, limit=100):
    drawn = [rng.choice(labels) for _ in range(n)]
    if len(set(drawn) - {-1}) < 2:
        return None
    return lines([n, d], *([*Int(-limit, limit).array(rng, d), label] for label in drawn))


def blobs(rng, n, d, k):
    """Well separated clusters, whose silhouettes are near 1."""
    centres = Int(-90, 90).array(rng, k, d)
    return lines([n, d], *([*(x + rng.randint(-10, 10) for x in centres[i % k]), i % k] for i in range(n)))


def varied(rng):
    """A small grid makes equal points and lone points common."""
    labels = rng.sample((-1, 0, 1, 2, 10, 31), rng.randint(2, 4))
    return case(rng, rng.randint(3, 8), rng.randint(1, 2), labels, rng.choice((1, 1, 2, 9)))


with Cases() as cases:
    cases.hidden("two-points", case, 2, 3, (0, 99))
    cases.hidden("all-alone", "3 1\n4 2\n-7 1\n30 0\n")
    cases.hidden("one-spot", "5 2\n" + "3 -3 0\n3 -3 1\n" * 2 + "9 1 4\n")
    cases.hidden("two-spots", "5 1\n" + "1 0\n2 1\n" * 2 + "2 1\n")
    cases.hidden("twins", "6 1\n1 0\n1 0\n4 0\n9 1\n9 1\n20 1\n")
    cases.hidden("mostly-noise", case, 12, 2, (-1, -1, -1, 0, 1))
    cases.hidden("sparse-labels", case, 14, 2, (3, 20, 99, 11))
    cases.hidden("blobs", blobs, 13, 2, 3)
    cases.hidden("blobs", blobs, 40, 4, 6)
    cases.hidden("many-clusters", case, 40, 3, range(-1, 20))
    cases.hidden("largest", case, 100, 4, range(-1, 5))
    for _ in range(7):
        cases.hidden("varied", varied)
    cases.pool(1, "4 1\n5 0\n5 0\n5 1\n5 1\n")
    cases.pool(1, "4 1\n2 0\n2 0\n9 0\n15 1\n")
    cases.pool(4, case, 4, 2, (0, 1), 9)
    cases.pool(4, case, 6, 2, (0, 1, 2), 9)
    cases.pool(4, case, 5, 2, (-1, 2, 10), 9)
    cases.pool(14, varied)
