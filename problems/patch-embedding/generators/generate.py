from emberkit import Cases, Int, lines


def case(rng, height, width, channels, size, dim, pixel=(0, 255), value=(-127, 127)):
    count = len(range(0, height, size)) * len(range(0, width, size))
    return lines(
        [height, width, channels, size, dim],
        *Int(*pixel).array(rng, height, width * channels),
        *Int(*value).array(rng, dim, channels * size * size),
        *Int(*value).array(rng, count + 3, dim),
    )


def varied(rng):
    sizes = [rng.randint(1, most) for most in (5, 5, 2, 3, 2)]
    return case(rng, *sizes, *rng.choice((((0, 1), (-1, 1)), ((0, 40), (-20, 20)))))


with Cases() as cases:
    cases.hidden("one-pixel", case, 1, 1, 1, 1, 1)
    cases.hidden("one-patch", case, 3, 3, 3, 3, 2)
    cases.hidden("patch-too-large", case, 2, 3, 2, 5, 2)
    cases.hidden("pixel-patches", case, 3, 4, 3, 1, 3)
    cases.hidden("one-row", case, 1, 9, 2, 2, 2)
    cases.hidden("one-column", case, 9, 1, 2, 2, 2)
    cases.hidden("exact", case, 4, 6, 3, 2, 3)
    cases.hidden("square-matrix", case, 4, 4, 1, 2, 4)
    cases.hidden("pads-bottom", case, 4, 6, 1, 3, 2)
    cases.hidden("pads-right", case, 6, 4, 2, 3, 2)
    cases.hidden("pads-both", case, 9, 10, 3, 4, 3)
    cases.hidden("large-values", case, 6, 6, 3, 6, 1, (250, 255), (120, 127))
    cases.hidden("largest", case, 24, 23, 3, 6, 8)
    for _ in range(5):
        cases.hidden("varied", varied)
    for sizes in ((1, 2, 1, 1, 2), (2, 2, 2, 2, 1), (2, 4, 1, 2, 2), (3, 3, 1, 2, 1), (1, 4, 1, 3, 1)):
        cases.pool(2, case, *sizes, (1, 40), (-20, 20))
    cases.pool(12, varied)
