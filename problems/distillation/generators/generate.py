from emberkit import Cases, Real, arguments


def case(rng, n, classes, temperature, alpha, padding=0, limit=4, places=1):
    labels = [-100] * padding + [rng.randrange(classes) for _ in range(n - padding)]
    rng.shuffle(labels)
    return arguments(*Real(-limit, limit, places).array(rng, 2, n, classes), labels, temperature, alpha)


def varied(rng):
    """Few values make equal logits common."""
    n, options = rng.randint(1, 3), map(rng.choice, ((0.5, 1, 2, 3), (0, 0.3, 0.5, 0.8, 1)))
    return case(rng, n, rng.randint(2, 3), *options, rng.randrange(n), *rng.choice(((1, 0), (4, 1))))


with Cases() as cases:
    cases.hidden("one-token", case, 1, 2, 2, 0.7)
    cases.hidden("all-padding", case, 2, 3, 2, 0.5, 2)
    cases.hidden("uniform", case, 2, 4, 3, 0.4, limit=0)
    cases.hidden("labels-only", case, 3, 4, 5, 0)
    cases.hidden("teacher-only", case, 4, 3, 4, 1, 1)
    cases.hidden("no-temperature", case, 3, 3, 1, 0.3)
    cases.hidden("cold", case, 3, 4, 0.5, 0.6)
    cases.hidden("hot", case, 3, 5, 20, 0.9)
    cases.hidden("padded", case, 6, 3, 2.5, 0.25, 3)
    cases.hidden("one-left", case, 4, 4, 3, 0.5, 3)
    cases.hidden("confident", case, 4, 5, 1.5, 0.8, limit=60, places=0)
    cases.hidden("huge-logits", case, 5, 4, 0.5, 0.6, 1, 1000, 0)
    cases.hidden("largest", case, 16, 12, 4, 0.9, 3, 15)
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(3, case, 1, 3, 2, 0.7)
    cases.pool(2, case, 2, 2, 3, 0.2)
    cases.pool(3, case, 3, 2, 2, 0.6, 1)
    cases.pool(1, case, 1, 2, 2, 0.5, 1)
    cases.pool(1, arguments([[900, -900]], [[-800, 700]], [1], 1, 0.6))
    cases.pool(2, case, 2, 3, 0.5, 0.7, limit=1000, places=0)
    cases.pool(10, varied)
