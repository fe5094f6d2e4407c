from emberkit import Cases, lines


def case(rng, n, labels, skill=0.5, guesses=None):
    """A prediction copies the truth with the chance `skill`, and is otherwise a guess."""
    truth = rng.choices(labels, k=n)
    predicted = [label if rng.random() < skill else rng.choice(guesses or labels) for label in truth]
    return lines(n, truth, predicted)


def varied(rng):
    labels = rng.choice(((0, 1), (0, 1, 2), (1, 2, 3, 4), (3, 10, 25)))
    return case(rng, rng.randint(1, 9), labels, rng.choice((0, 0.5)))


with Cases() as cases:
    cases.hidden("single-right", case, 1, range(100), 1)
    cases.hidden("single-wrong", "1\n99\n0\n")
    cases.hidden("all-right", case, 9, [0, 1, 2], 1)
    cases.hidden("all-wrong", "4\n0 1 2 1\n1 2 0 0\n")
    cases.hidden("always-the-majority", case, 30, [0] * 6 + [1, 2], 0, [0])
    cases.hidden("only-predicted", case, 14, [1, 2], 0.5, [0, 1, 2, 3])
    cases.hidden("sparse-labels", case, 20, [64, 9, 10, 99, 8])
    cases.hidden("imbalanced", case, 90, [0] * 12 + [1] * 3 + [2], 0.6, [0, 1, 2])
    for n, classes in ((11, 2), (17, 3), (23, 3), (40, 4), (75, 6), (200, 12)):
        cases.hidden("random", case, n, range(classes))
    cases.hidden("largest", case, 1000, range(100), 0.7)
    for _ in range(8):
        cases.hidden("varied", varied)
    for n, classes in ((4, 2), (7, 2), (9, 3), (13, 3)):
        cases.pool(4, case, n, range(classes), 0.4)
    cases.pool(20, varied)
