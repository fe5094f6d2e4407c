from emberkit import Cases, OneOf, Real, arguments

USUAL = Real(-1.5, 1.5, 1)


def case(rng, rows, width, multiple, value=USUAL, x=None, gate=None):
    size = 8 * width // 3
    size += -size % multiple
    state = {
        "gate_proj.weight": (gate or value).array(rng, size, width),
        "up_proj.weight": value.array(rng, size, width),
        "down_proj.weight": value.array(rng, width, size),
    }
    return arguments(multiple, state, (x or value).array(rng, *rows, width), value.array(rng, *rows, width))


def varied(rng):
    rows = [rng.randint(1, 2) for _ in range(rng.randint(1, 2))]
    return case(rng, rows, rng.randint(1, 2), rng.randint(1, 4), OneOf(-1, 0, 1, 2))


LARGE = Real(90, 100, 0)

with Cases() as cases:
    cases.hidden("single", case, [1], 1, 1)
    cases.hidden("already-a-multiple", case, [2], 2, 5)
    cases.hidden("just-above-a-multiple", case, [2], 2, 4)
    cases.hidden("just-below-a-multiple", case, [1], 2, 3)
    cases.hidden("large-multiple", case, [3], 1, 8)
    cases.hidden("exact-third", case, [2], 3, 4)
    cases.hidden("sequences", case, [2, 3], 2, 2)
    cases.hidden("zero-input", case, [2], 1, 3, x=OneOf(0))
    cases.hidden("very-high-gate", case, [2], 1, 2, x=LARGE, gate=Real(8, 10, 0))
    cases.hidden("very-low-gate", case, [2], 1, 4, x=LARGE, gate=Real(-10, -8, 0))
    cases.hidden("wide", case, [1], 4, 1)
    cases.hidden("largest", case, [2, 4], 6, 8, Real(-2, 2, 4))
    for _ in range(3):
        cases.hidden("varied", varied)
    for width, multiple in ((1, 1), (1, 2), (1, 3), (2, 1), (2, 4)):
        cases.pool(2, case, [1], width, multiple)
    cases.pool(1, case, [2, 2], 2, 1)
    cases.pool(1, case, [1], 1, 1, x=LARGE, gate=Real(8, 10, 0))
    cases.pool(1, case, [1], 1, 1, x=LARGE, gate=Real(-10, -8, 0))
    cases.pool(3, varied)
