from emberkit import Cases, Int, Real, arguments


def case(rng, n, threshold, spread, side, places=2):
    boxes = []
    for _ in range(n):
        (x, y), (width, height) = Int(0, spread).array(rng, 2), Int(side // 2, side).array(rng, 2)
        boxes.append([x, y, x + width, y + height])
    return arguments(boxes, Real(0, 1, places).array(rng, n), threshold)


def varied(rng):
    """A small grid makes boxes that touch, nest or sit exactly at the threshold common."""
    threshold = rng.choice((0, 0.25, 0.25, 0.31, 0.5, 0.5, 0.75, 1))
    return case(
        rng, rng.randint(1, 6), threshold, rng.choice((0, 1, 2, 6)), rng.randint(2, 6), rng.randint(0, 1)
    )


with Cases() as cases:
    cases.hidden("single", arguments([[0, 0, 1000, 1000]], [0], 0.3))
    cases.hidden("identical", arguments([[1, 1, 5, 5]] * 3, [0.4, 0.7, 0.7], 0.9))
    cases.hidden("keep-all", arguments([[1, 1, 5, 5]] * 3, [0.2, 0.9, 0.5], 1))
    cases.hidden("touching", arguments([[0, 0, 3, 3], [3, 0, 6, 3], [5, 2, 9, 9]], [0.9, 0.8, 0.7], 0))
    cases.hidden("diagonal", arguments([[0, 0, 10, 10], [19, 19, 29, 29]], [0.6, 0.8], 0.3))
    cases.hidden("nested", arguments([[2, 2, 6, 6], [0, 0, 8, 8]], [0.5, 0.6], 0.25))
    cases.hidden("chain", arguments([[x, 0, x + 10, 5] for x in (0, 3, 6, 9)], [0.6, 0.7, 0.8, 0.9], 0.4))
    cases.hidden("equal-scores", case, 30, 0.5, 8, 10, 0)
    for n, threshold, spread, side in (
        (8, 0.25, 5, 6),
        (12, 0.5, 3, 8),
        (20, 0.25, 20, 10),
        (30, 0.75, 2, 10),
        (40, 0.31, 60, 50),
        (100, 0.43, 200, 300),
    ):
        cases.hidden("random", case, n, threshold, spread, side)
    cases.pool(1, arguments([[0, 0, 2, 2], [4, 4, 6, 6]], [0.9, 0.8], 0.5))
    cases.pool(1, arguments([[0, 0, 2, 2], [0, 0, 2, 1]], [0.9, 0.8], 0.5))
    cases.pool(1, arguments([[0, 0, 2, 2], [0, 0, 2, 2]], [0.5, 0.5], 0.5))
    cases.pool(1, arguments([[0, 0, 4, 1], [1, 0, 5, 1], [2, 0, 6, 1]], [0.9, 0.8, 0.7], 0.5))
    for n in (2, 3, 4, 5):
        cases.pool(5, case, n, 0.25, 3, 4, 1)
    # Libraries sort short arrays stably, so it takes a long one to show an unstable sort.
    cases.hidden("many-ties", case, 60, 0.75, 40, 8, 0)
    cases.pool(2, case, 20, 0.5, 7, 2, 0)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
