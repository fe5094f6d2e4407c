from emberkit import Cases, Real, lines


def case(rng, steps, d, m, limit=1, places=2, zero=()):
    shapes = {"w": (4 * m, d), "u": (4 * m, m), "b": (1, 4 * m), "state": (2, m), "x": (steps, d)}
    text = lines([steps, d, m])
    for name, shape in shapes.items():
        bound = 0 if name in zero else limit
        text += lines(*Real(-bound, bound, places).array(rng, *shape))
    return text


def varied(rng):
    zero = rng.sample(["w", "u", "b", "state", "x"], rng.choice((0, 0, 1)))
    return case(rng, rng.randint(1, 4), rng.randint(1, 3), rng.randint(1, 2), rng.choice((1, 3)), 1, zero)


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1)
    cases.hidden("one-step", case, 1, 3, 4)
    cases.hidden("one-unit", case, 8, 3, 1)
    cases.hidden("zero-state", case, 4, 2, 2, zero=["state"])
    cases.hidden("zero-inputs", case, 5, 1, 3, zero=["x"])
    cases.hidden("no-recurrence", case, 4, 2, 3, zero=["u"])
    cases.hidden("no-bias", case, 4, 3, 2, zero=["b"])
    cases.hidden("saturated", case, 6, 4, 2, limit=3)
    cases.hidden("square", case, 3, 3, 3)
    cases.hidden("long", case, 30, 1, 2)
    cases.hidden("random", case, 12, 2, 5)
    cases.hidden("large", case, 30, 6, 6)
    for steps, m in ((1, 1), (3, 1), (1, 2), (2, 2)):
        cases.pool(6, case, steps, 1, m, places=1)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(10, varied)
