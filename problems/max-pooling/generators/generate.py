from emberkit import Cases, Int, OneOf, lines


def case(rng, shape, window, value):
    return lines(shape, window, *value.array(rng, *shape))


def varied(rng, value=None, most=5):
    """Very few values make ties common."""
    value = value or rng.choice((Int(0, 1), Int(-2, -1), Int(-2, 2), OneOf(3, 3, 3, 7)))
    shape, kernel = Int(1, most).array(rng, 2), Int(1, 4).array(rng, 2)
    padding = [rng.randint(0, size // 2) for size in kernel]
    if any(kernel[axis] > shape[axis] + 2 * padding[axis] for axis in (0, 1)):
        return None
    return case(rng, shape, [*kernel, *OneOf(1, 1, 2, 3).array(rng, 2), *padding], value)


def largest(rng):
    """The values rise along the rows, so that the maximum keeps moving and the text stays short."""
    rows = [[rng.randint(0, c // 16) for c in range(160)] for _ in range(160)]
    return lines([160, 160], [160, 160, 1, 1, 36, 36], *rows)


with Cases() as cases:
    cases.hidden("single", case, [1, 1], [1, 1, 1, 1, 0, 0], Int(-99, 99))
    cases.hidden("global", case, [4, 6], [4, 6, 1, 1, 0, 0], Int(-99, 99))
    cases.hidden("all-equal", case, [4, 5], [3, 2, 1, 1, 1, 1], Int(0, 0))
    cases.hidden("negative", case, [5, 4], [3, 3, 2, 1, 1, 1], Int(-99, -2))
    cases.hidden("extremes", case, [3, 5], [2, 2, 1, 1, 1, 1], OneOf(-(10**9), -(10**9), 10**9 - 1, 10**9))
    cases.hidden("least-values", case, [2, 3], [2, 3, 1, 1, 1, 1], OneOf(-(10**9)))
    cases.hidden("window-beyond-the-map", case, [3, 2], [5, 4, 1, 1, 2, 2], Int(-9, 9))
    cases.hidden("gaps", case, [8, 11], [2, 2, 3, 4, 0, 0], Int(-99, 99))
    cases.hidden("diagonal-tie", "3 3\n2 2 1 1 0 0\n0 1 6\n1 6 2\n6 2 0\n")
    cases.hidden("falling", lines([2, 14], [2, 5, 1, 3, 0, 1], range(40, 26, -1), range(20, 6, -1)))
    cases.hidden("one-row", case, [1, 160], [1, 17, 1, 3, 0, 8], Int(-999, 999))
    cases.hidden("one-column", case, [160, 1], [20, 1, 2, 1, 5, 0], Int(-20, 20))
    cases.hidden("halving", case, [7, 9], [2, 2, 2, 2, 0, 0], Int(-99, 99))
    cases.hidden("random", case, [13, 10], [5, 3, 2, 3, 2, 1], Int(-9, 9))
    cases.hidden("random", case, [24, 31], [9, 12, 3, 2, 3, 6], Int(-99, 99))
    cases.hidden("largest", largest)
    for _ in range(10):
        cases.hidden("varied", varied, most=7)
    cases.pool(1, "2 2\n2 2 1 1 0 0\n13 58\n58 27\n")
    cases.pool(1, "1 6\n1 3 1 3 0 0\n96 85 74 41 32 23\n")
    cases.pool(1, "1 2\n1 2 1 1 0 1\n-1000000000 -1000000000\n")
    cases.pool(16, varied, Int(-99, 99), 4)
    cases.pool(22, varied)
