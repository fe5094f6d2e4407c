import math

from emberkit import Cases, Int, Real, lines


def case(rng, size, out, linear=None, shift=None, fill=None, pixel=(0, 255)):
    """Unless a shift is given, the centre of the source lands near that of the output."""
    a, b, c, d = linear or Real(-2, 2, 2).array(rng, 4)
    if abs(a * d - b * c) < 0.11:
        return None
    x, y = (size[1] - 1) / 2, (size[0] - 1) / 2
    centring = (out[1] - 1) / 2 - a * x - b * y, (out[0] - 1) / 2 - c * x - d * y
    tx, ty = shift or [round(each + rng.uniform(-0.6, 0.6), 1) for each in centring]
    fill = rng.randint(*pixel) if fill is None else fill
    return lines(size, *Int(*pixel).array(rng, *size), [a, b, tx], [c, d, ty], [*out, fill])


def rotation(degrees):
    cos, sin = (round(f(math.radians(degrees)), 2) for f in (math.cos, math.sin))
    return cos, -sin, sin, cos


def varied(rng):
    """Few coefficients make whole coordinates and exact borders common."""
    size, out = Int(1, 3).array(rng, 2, 2)
    linear = [rng.choice((-1, 0, 0, 0.5, 1, 2)) for _ in range(4)]
    shift = [rng.choice((-1, 0, 0.5, 1, 1.25)) for _ in range(2)]
    return case(rng, size, out, linear, shift, pixel=rng.choice(((1, 3), (1, 99))))


with Cases() as cases:
    cases.hidden("one-pixel", case, (1, 1), (3, 3), (2, 0, 0, 2), (1, 1))
    cases.hidden("identity", case, (3, 4), (3, 4), (1, 0, 0, 1), (0, 0))
    cases.hidden("whole-shift", case, (3, 4), (5, 5), (1, 0, 0, 1), (2, -1))
    cases.hidden("small-shift", case, (3, 3), (4, 4), (1, 0, 0, 1), (0.3, 0.8))
    cases.hidden("mirror", case, (2, 5), (2, 5), (-1, 0, 0, 1), (4, 0))
    cases.hidden("transpose", case, (2, 4), (4, 2), (0, 1, 1, 0), (0, 0))
    cases.hidden("all-outside", case, (3, 3), (2, 2), (1, 0, 0, 1), (100, -100))
    cases.hidden("enlarge", case, (2, 3), (7, 9), (3, 0, 0, 4))
    cases.hidden("shrink", case, (12, 10), (4, 5), (0.4, 0, 0, 0.3))
    cases.hidden("shear", case, (4, 4), (4, 7), (1, 0.7, 0, 1))
    cases.hidden("black-fill", case, (5, 5), (5, 5), rotation(30), fill=0)
    cases.hidden("random", case, (4, 6), (6, 5))
    cases.hidden("random", case, (8, 7), (7, 9))
    cases.hidden("largest", case, (24, 24), (24, 24), rotation(110))
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(2, case, (2, 2), (2, 2), (1, 0, 0, 1), (0.3, -0.15), pixel=(1, 99))
    cases.pool(2, case, (2, 3), (2, 2), (1.6, 0, 0, 1.3), (-0.4, -0.2), pixel=(1, 99))
    cases.pool(4, case, (3, 3), (1, 2), pixel=(1, 99))
    cases.pool(5, case, (2, 2), (2, 3), pixel=(1, 99))
    cases.pool(12, varied)
    # These reach past every border, with fractions that no other pixel shares.
    cases.pool(2, case, (2, 2), (3, 3), (1.13, 0.21, -0.34, 1.27), (0.62, 0.47), pixel=(1, 99))
