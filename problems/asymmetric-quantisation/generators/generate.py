from emberkit import Cases, Real, lines


def case(rng, n, low, high, places=2):
    x = Real(low, high, places).array(rng, n)
    cents = [round(value * 100) for value in x]
    width = max(0, *cents) - min(0, *cents)
    if width == 0 or any(510 * value % (2 * width) == width for value in cents):
        return None
    return lines(x, sep=",")


def halves(rng, n, low, scale=1):
    """Values on exact ties, in a range whose scale binary holds exactly."""
    steps = [low, low + 255, *(rng.randint(int(low), 9) + 0.5 for _ in range(n))]
    rng.shuffle(steps)
    return lines([step * scale for step in steps], sep=",")


def varied(rng):
    if rng.random() < 0.4:
        low = rng.choice((0, -0.5, -1, -1.5, -2.5, -6, -7, -127.5, -128))
        return halves(rng, rng.randint(0, 3), low, rng.choice((0.5, 1, 2)))
    low, high = rng.choice(((0, 2), (-2, 0), (-1, 1), (-0.03, 0.03), (-1000, 1000)))
    return case(rng, rng.randint(1, 4), low, high, rng.choice((0, 1, 2)))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 9)
    cases.hidden("zeros", "0,0,0\n")
    cases.hidden("constant", "-3.2,-3.2,-3.2\n")
    cases.hidden("positive", case, 6, 5, 20)
    cases.hidden("negative", case, 6, -20, -5)
    cases.hidden("tiny", case, 8, -0.05, 0.12)
    cases.hidden("ties-even-zero-point", halves, 10, -10)
    cases.hidden("ties-odd-zero-point", halves, 10, -7, 0.5)
    cases.hidden("clipped", halves, 4, -5.5)
    cases.hidden("tied-zero-point", halves, 4, -4.5, 2)
    cases.hidden("outlier", "0.1,-0.2,1000,0,2.5,-1\n")
    cases.hidden("random", case, 30, -3, 9)
    cases.hidden("large", case, 500, -1000, 1000)
    cases.pool(1, "0\n")
    for low, high in ((1, 9), (-9, -1), (-9, 9)):
        cases.pool(5, case, 3, low, high, places=0)
    for low in (-3, -4, -3.5, -2.5):
        cases.pool(2, halves, 2, low)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
