from emberkit import Cases, Int, lines


def case(rng, leaves, m, d, limit, positive=0.4, shape="random"):
    """Grows a tree whose thresholds come from the samples at each node, so that deep nodes are reached."""
    samples = [[*Int(-limit, limit).array(rng, d), int(rng.random() < positive)] for _ in range(m)]
    n = 2 * leaves - 1
    unused = rng.sample(range(2, n + 1), n - 1)
    nodes = {number: [0, 0, 0, 0, rng.randint(0, 1)] for number in range(1, n + 1)}
    growing = [(1, samples)]
    while unused:
        node, rows = growing.pop({"perfect": 0, "chain": -1, "random": rng.randrange(len(growing))}[shape])
        left, right, j = unused.pop(), unused.pop(), rng.randrange(d)
        values = sorted(row[j] for row in rows) or [0]
        threshold = values[0 if shape == "chain" else (len(values) - 1) // 2]
        nodes[node][:4] = left, right, j + 1, threshold
        growing.append((left, [row for row in rows if row[j] <= threshold]))
        growing.append((right, [row for row in rows if row[j] > threshold]))
    return lines([n, m, d], *nodes.values(), *samples)


def varied(rng):
    leaves, m, d = rng.randint(1, 6), rng.randint(1, 10), rng.randint(1, 2)
    return case(rng, leaves, m, d, rng.choice((2, 5)), rng.choice((0, 0.3, 0.5, 0.5, 0.7, 1)))


with Cases() as cases:
    cases.hidden("one-leaf", "1 3 1\n0 0 0 0 1\n1 1\n2 0\n3 1\n")
    cases.hidden("all-negative", "1 1 1\n0 0 0 0 0\n5 0\n")
    cases.hidden("no-positives", "3 2 1\n3 2 1 5 1\n0 0 0 0 0\n0 0 0 0 0\n4 0\n9 0\n")
    cases.hidden("root-is-best", "3 3 1\n2 3 1 0 1\n0 0 0 0 0\n0 0 0 0 1\n-4 1\n-2 1\n6 0\n")
    cases.hidden("tied-scores", "3 4 1\n2 3 1 1 1\n0 0 0 0 1\n0 0 0 0 0\n1 1\n2 1\n3 0\n4 0\n")
    cases.hidden("unreached-nodes", case, 12, 5, 2, 9)
    for leaves, m, positive in ((4, 12, 0.5), (7, 20, 0.3), (10, 30, 0.4), (14, 45, 0.25), (16, 60, 0.4)):
        cases.hidden("random", case, leaves, m, 2, 9, positive)
    cases.hidden("chain", case, 64, 80, 3, 100, shape="chain")
    cases.hidden("perfect", case, 64, 100, 5, 100, shape="perfect")
    cases.hidden("rare-positives", case, 64, 100, 4, 100, 0.15, "perfect")
    cases.pool(1, "3 1 1\n2 3 1 0 1\n0 0 0 0 0\n0 0 0 0 0\n1 0\n")
    for leaves, m in ((2, 3), (3, 5), (3, 8), (4, 9)):
        cases.pool(7, case, leaves, m, 1, 5)
    # One greedy pass by the overall F1 fails here.
    cases.pool(
        1,
        "7 6 1\n7 4 1 -5 1\n0 0 0 0 1\n0 0 0 0 1\n6 5 1 6 1\n0 0 0 0 0\n0 0 0 0 0\n2 3 1 -6 0\n"
        "-9 0\n7 1\n6 1\n-1 1\n-6 0\n-5 1\n",
    )
    for leaves in range(5, 13):
        cases.hidden("many-ties", case, leaves, 2 * leaves, 2, 6, 0.5)
    cases.pool(4, case, 7, 12, 2, 5, 0.5)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
