from emberkit import Cases, Int, Real, arguments


def case(rng, heads, positions, d, base, interleaved, places=2):
    """`positions` is their list, or how many to draw."""
    if isinstance(positions, int):
        positions = Int(0, 200 if places else 5).array(rng, positions)
    return arguments(Real(-5, 5, places).array(rng, heads, len(positions), d), positions, base, interleaved)


def varied(rng):
    heads, tokens, d = rng.randint(1, 2), rng.randint(1, 3), rng.choice((2, 4, 6, 8))
    return case(rng, heads, tokens, d, rng.choice((2, 30, 10000, 1000000)), rng.random() < 0.5, 1)


with Cases() as cases:
    cases.hidden("position-zero", case, 1, [0], 4, 10000, False)
    cases.hidden("one-pair", case, 2, [0, 1, 2], 2, 10000, True)
    for interleaved in (True, False):
        cases.hidden("prompt", case, 2, [0, 1, 2, 3], 4, 100, interleaved)
        cases.hidden("decoding", case, 3, [200], 8, 10000, interleaved)
        cases.hidden("packed", case, 1, [0, 1, 2, 0, 1], 6, 2, interleaved)
        cases.hidden("square", case, 4, 4, 8, 1000000, interleaved)
        cases.hidden("wide", case, 2, 8, 32, 10000, interleaved)
        cases.pool(3, case, 1, 1, 2, 100, interleaved, 0)
        cases.pool(5, case, 1, 1, 4, 100, interleaved, 0)
        cases.pool(4, case, 2, 2, 4, 4, interleaved, 0)
    cases.hidden("long", case, 1, 16, 12, 500, True)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(10, varied)
