from emberkit import Cases, Int, lines


def case(rng, c, h, w, o, kh, kw, stride, pad, limit=9):
    value = Int(-limit, limit)
    image = lines([c, h, w], *value.array(rng, c * h, w))
    return image + lines([o, kh, kw, stride, pad], *value.array(rng, o * c * kh, kw), value.array(rng, o))


def varied(rng):
    (c, o), (h, w, kh, kw) = Int(1, 2).array(rng, 2), Int(1, 4).array(rng, 4)
    stride, pad = rng.randint(1, 4), rng.choice((0, 0, 1, 1, 2, 3))
    fits = kh <= h + 2 * pad and kw <= w + 2 * pad
    return case(rng, c, h, w, o, kh, kw, stride, pad, rng.choice((3, 9, 255))) if fits else None


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1, 1, 1, 1, 0)
    cases.hidden("pointwise", case, 3, 2, 3, 2, 1, 1, 1, 0)
    cases.hidden("whole-image", case, 2, 3, 4, 2, 3, 4, 2, 0)
    cases.hidden("kernel-over-image", case, 1, 1, 2, 1, 3, 3, 1, 1)
    cases.hidden("only-padding", case, 2, 2, 2, 1, 1, 2, 1, 3)
    cases.hidden("row", case, 1, 1, 9, 2, 1, 3, 2, 0)
    cases.hidden("column", case, 2, 8, 1, 1, 3, 1, 2, 1)
    cases.hidden("leftover", case, 2, 6, 7, 2, 3, 2, 2, 0)
    cases.hidden("long-stride", case, 1, 7, 9, 2, 2, 2, 4, 1)
    cases.hidden("same-size", case, 3, 5, 5, 2, 3, 3, 1, 1)
    cases.hidden("random", case, 3, 11, 8, 4, 4, 5, 3, 2, limit=255)
    cases.hidden("large", case, 4, 16, 16, 4, 5, 5, 2, 3, limit=255)
    cases.pool(6, case, 1, 2, 3, 1, 2, 2, 1, 0, limit=3)
    cases.pool(6, case, 1, 2, 2, 1, 2, 2, 1, 1, limit=3)
    cases.pool(6, case, 2, 1, 2, 2, 1, 1, 1, 0, limit=3)
    cases.pool(6, case, 2, 3, 2, 1, 2, 1, 2, 1, limit=3)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
