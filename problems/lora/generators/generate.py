import json
import re

from emberkit import Cases, Int, Real, lines


def case(rng, n, m, d, r, alpha, limit=3, whole=False, untrained=False):
    value = Int(-limit, limit) if whole else Real(-limit, limit, 1)
    w, a = value.array(rng, m, d), value.array(rng, r, d)
    b = (Int(0, 0) if untrained else value).array(rng, m, r)
    return lines(
        json.dumps({"alpha": alpha, "W": w, "A": a, "B": b, "X": Int(-limit, limit).array(rng, n, d)})
    )


def varied(rng):
    """Its JSON may have no spaces, or some around every symbol."""
    sizes, whole = [*Int(1, 3).array(rng, 3), rng.randint(1, 4)], rng.random() < 0.3
    text = case(rng, *sizes, rng.randint(1, 32), rng.choice((1, 3, 10)), whole)
    return rng.choice((text, text.replace(" ", ""), re.sub(r"([,:\]])", r" \1", text).replace("[", "[ ")))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 1, 1, 1)
    cases.hidden("untrained", case, 2, 2, 3, 2, 8, untrained=True)
    cases.hidden("rank-one", case, 2, 3, 4, 1, 4)
    cases.hidden("unit-scale", case, 2, 4, 3, 2, 2)
    cases.hidden("small-alpha", case, 2, 3, 5, 4, 1)
    cases.hidden("square", case, 3, 3, 3, 3, 16)
    cases.hidden("integers", case, 2, 3, 2, 2, 5, whole=True)
    cases.hidden("one-output", case, 3, 1, 6, 3, 8)
    cases.hidden("one-input", case, 2, 5, 1, 2, 7)
    cases.hidden("random", case, 4, 5, 7, 3, 10, limit=10)
    cases.hidden("random", case, 6, 9, 4, 4, 32)
    cases.hidden("large", case, 12, 12, 12, 4, 30, limit=10)
    for shape in ((1, 1, 2, 1, 2), (1, 2, 2, 2, 3), (1, 1, 2, 3, 1), (2, 2, 1, 2, 4)):
        cases.pool(6, case, *shape, whole=True)
    for _ in range(6):
        cases.hidden("varied", varied)
    cases.pool(14, varied)
