from emberkit import Cases, Int, OneOf, Real, lines


def tree(rng, splits, d, classes, value, most, chain):
    numbers = [0, *rng.sample(range(1, 2 * splits + 1), 2 * splits)]
    nodes, leaves = {}, [0]
    for split in range(splits):
        children = numbers[2 * split + 1 : 2 * split + 3]
        parent = leaves.pop(-1 if chain else rng.randrange(len(leaves)))
        nodes[parent] = ["N", rng.randrange(d), value.draw(rng), *children]
        leaves += children
    for leaf in leaves:
        counts = Int(0, most).array(rng, classes)
        counts[rng.randrange(classes)] += not any(counts)
        nodes[leaf] = ["L", *counts]
    return [len(nodes), *(nodes[number] for number in sorted(nodes))]


def case(rng, sizes, splits, value, most=40, chain=False):
    count, m, d, classes = sizes
    trees = [tree(rng, splits.draw(rng), d, classes, value, most, chain) for _ in range(count)]
    return lines(sizes, *(line for each in trees for line in each), *value.array(rng, m, d))


def varied(rng):
    """Very few values make ties, and features that equal a threshold, common."""
    sizes = [rng.randint(1, 4), rng.randint(1, 3), rng.randint(1, 2), rng.randint(2, 3)]
    value = rng.choice((Int(0, 1), OneOf(-1.5, -1.25, 0.5, 0.75), OneOf(2, 9.5, 10)))
    return case(rng, sizes, Int(0, 2), value, rng.choice((1, 3, 30)))


with Cases() as cases:
    cases.hidden("single", case, [1, 1, 1, 2], Int(0, 0), Int(-9, 9))
    cases.hidden("only-leaves", case, [6, 2, 2, 4], Int(0, 0), Int(-9, 9))
    cases.hidden("on-the-threshold", "1 4 1 2\n3\nN 0 0.3 1 2\nL 5 1\nL 2 8\n0.3\n0.30\n0.31\n0.29\n")
    cases.hidden("tied-leaves", case, [5, 4, 2, 4], Int(1, 3), Int(-3, 3), most=1)
    cases.hidden("tied-votes", "4 1 1 4\n1\nL 0 0 0 3\n1\nL 1 6 2 0\n1\nL 0 1 0 9\n1\nL 0 2 1 1\n7\n")
    cases.hidden("one-sure-tree", "3 1 1 2\n1\nL 999 0\n1\nL 9 10\n1\nL 20 21\n-100\n")
    cases.hidden("chains", case, [2, 10, 5, 3], Int(15, 15), Int(-5, 5), chain=True)
    cases.hidden("close-values", case, [4, 8, 2, 3], Int(1, 4), Real(-0.05, 0.05, 2))
    for sizes in ([3, 5, 2, 2], [4, 8, 3, 3], [7, 10, 4, 5]):
        cases.hidden("random", case, sizes, Int(1, 5), Real(-20, 20, 1))
    cases.hidden("largest", case, [15, 30, 5, 5], Int(15, 15), Real(-100, 100, 2), most=999)
    for _ in range(10):
        cases.hidden("varied", varied)
    cases.pool(1, "3 1 1 2\n1\nL 48 2\n1\nL 11 13\n1\nL 16 17\n4\n")
    for sizes, splits in (([1, 2, 2, 2], 1), ([2, 1, 2, 3], 1), ([3, 1, 2, 2], 1), ([1, 3, 2, 3], 3)):
        cases.pool(3, case, sizes, Int(splits, splits), Real(-12, 12, 1))
    cases.pool(24, varied)
