from emberkit import Cases, Int, Real, lines


def case(rng, n, d, h, c, decay, limit=1, places=2, corner=False, dead=False):
    value = Real(-limit, limit, places)
    x, w1 = value.array(rng, n, d), value.array(rng, d, h)
    b1 = [-20] * h if dead else value.array(rng, h)
    z = [b1[j] + sum(row[t] * w1[t][j] for t in range(d)) for row in x for j in range(h)]
    if any(abs(each) < 1e-9 for each in z) != corner:
        return None
    first = lines([n, d, h, c, decay], *x, Int(0, c - 1).array(rng, n), *w1, b1)
    return first + lines(*value.array(rng, h + 1, c))


def varied(rng):
    n, d, h = Int(1, 3).array(rng, 3)
    limit, places = rng.choice(((1, 0), (2, 0), (1, 1), (2, 1), (20, 0)))
    corner = not places and rng.random() < 0.5
    return case(rng, n, d, h, rng.randint(2, 3), rng.choice((0, 0.1, 1)), limit, places, corner)


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 2, 0)
    cases.hidden("one-sample", case, 1, 3, 4, 3, 0.1)
    cases.hidden("dead-layer", case, 3, 2, 2, 3, 0.2, dead=True)
    cases.hidden("no-penalty", case, 4, 3, 5, 2, 0)
    cases.hidden("corner", case, 5, 2, 4, 3, 0, places=0, corner=True)
    cases.hidden("corner", case, 3, 3, 3, 3, 0.5, limit=2, places=0, corner=True)
    cases.hidden("underflow", "1 1 1 2 0\n20\n1\n2\n0\n1 -20\n0 0\n")
    cases.hidden("huge-scores", case, 5, 3, 4, 4, 0.02, limit=20, places=0)
    cases.hidden("square", case, 3, 3, 3, 3, 1)
    cases.hidden("random", case, 7, 5, 2, 6, 0.05, limit=2)
    cases.hidden("random", case, 9, 4, 7, 4, 0.3)
    cases.hidden("large", case, 16, 8, 8, 6, 0.01)
    cases.pool(5, case, 1, 1, 2, 2, 0, places=0, corner=True)
    cases.pool(7, case, 2, 1, 2, 2, 0, limit=2, places=0)
    cases.pool(7, case, 2, 2, 1, 2, 0.5, limit=2, places=0)
    cases.pool(4, case, 1, 1, 2, 2, 0, limit=20, places=0)
    cases.pool(1, "1 1 1 2 0\n10\n0\n10\n0\n-10 10\n0 0\n")
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
