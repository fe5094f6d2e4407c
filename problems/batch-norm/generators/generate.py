from emberkit import Cases, Int, Real, arguments


def case(rng, shape, training, momentum=0.1, eps=0.01, limit=5, places=2):
    x = Real(-limit, limit, places).array(rng, *shape)
    gamma, beta, mean = Real(-2, 2, 1).array(rng, 3, shape[1])
    return arguments(x, gamma, beta, mean, Real(0.1, 4, 1).array(rng, shape[1]), training, momentum, eps)


def varied(rng):
    shape, training = Int(1, 3).array(rng, 3), rng.random() < 0.6
    momentum, eps = rng.choice((0, 0.1, 0.3, 1)), rng.choice((1e-6, 1e-3, 1))
    values = rng.choice(((5, 1), (1, 0), (0.002, 4), (100, 2)))
    return (
        None if training and shape[0] * shape[2] < 2 else case(rng, shape, training, momentum, eps, *values)
    )


with Cases() as cases:
    cases.hidden("constant", arguments([[[3, 3]], [[3, 3]]], [2], [1], [0], [1], True, 0.1, 1e-5))
    cases.hidden("no-variance", arguments([[[1, 2]]], [1], [0], [1], [0], False, 0.1, 1e-4))
    cases.hidden("one-value", case, (1, 2, 1), False)
    cases.hidden("one-example", case, (1, 2, 4), True)
    cases.hidden("length-one", case, (4, 3, 1), True)
    cases.hidden("frozen", case, (2, 2, 3), True, 0)
    cases.hidden("no-memory", case, (3, 2, 2), True, 1)
    cases.hidden("tiny", case, (2, 3, 2), True, 0.2, 1e-6, 0.002, 4)
    for shape in ((3, 3, 3), (2, 4, 5), (8, 8, 8)):
        cases.hidden("training", case, shape, True, 0.3, 1e-5)
        cases.hidden("inference", case, shape, False)
    for shape in ((2, 1, 1), (2, 1, 2), (2, 2, 2)):
        cases.pool(5, case, shape, True, places=0)
        cases.pool(3, case, shape, False, places=0)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
