from emberkit import Cases, Int, OneOf, lines

GREY = Int(0, 255)


def case(rng, h, w, k, pixel=GREY):
    return lines([h, w, k], *pixel.array(rng, h, w))


def valley(rng, h, w, k, side):
    """A flat band runs down one side of a noisy image."""
    rows = [([120, 121, *GREY.array(rng, w - 2)])[::side] for _ in range(h)]
    return lines([h, w, k], *rows)


def varied(rng):
    h, w = rng.randint(1, 6), rng.randint(2, 6)
    return case(rng, h, w, rng.randint(1, min(w - 1, 3)), rng.choice((OneOf(0, 9), Int(0, 2), Int(0, 20))))


with Cases() as cases:
    cases.hidden("smallest", case, 1, 2, 1)
    cases.hidden("one-row", case, 1, 9, 4)
    cases.hidden("two-columns", case, 6, 2, 1)
    cases.hidden("flat", case, 4, 5, 2, OneOf(77))
    cases.hidden("down-to-one-column", case, 4, 6, 5)
    cases.hidden("left-side", valley, 6, 6, 2, 1)
    cases.hidden("right-side", valley, 6, 6, 2, -1)
    for h, w, k in ((5, 6, 1), (9, 7, 1), (6, 8, 3), (12, 12, 6)):
        cases.hidden("random", case, h, w, k)
    for h, w, k in ((6, 7, 3), (12, 10, 5)):
        cases.hidden("black-and-white", case, h, w, k, OneOf(0, 0, 0, 255))
    cases.hidden("tall", case, 50, 5, 2)
    cases.hidden("largest", case, 50, 50, 10)
    for _ in range(8):
        cases.hidden("varied", varied)
    for h, w, k in ((1, 3, 1), (2, 3, 1), (3, 3, 1), (3, 4, 2), (4, 5, 2)):
        cases.pool(4, case, h, w, k)
    cases.pool(16, varied)
