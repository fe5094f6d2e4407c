import math

from emberkit import Cases, Real, arguments


def text(images, texts, log_scale):
    if min(math.hypot(*row) for row in images + texts) < 0.11:
        return None
    return arguments(images, texts, log_scale)


def case(rng, n, d, log_scale, limit=3, places=1):
    return text(*Real(-limit, limit, places).array(rng, 2, n, d), log_scale)


def related(rng, n, d, log_scale, sign, noise):
    """Each text is near its image, or with a sign of -1 near its opposite."""
    images = Real(-3, 3, 1).array(rng, n, d)
    texts = [[round(sign * x + rng.uniform(-noise, noise), 1) for x in row] for row in images]
    return text(images, texts, log_scale)


def varied(rng):
    """Few values make equal and parallel rows common."""
    sizes = rng.randint(1, 3), rng.randint(2, 3)
    return case(rng, *sizes, rng.choice((0, 0.5, 1.2, 2)), *rng.choice(((1, 0), (3, 1))))


with Cases() as cases:
    cases.hidden("one-pair", case, 1, 3, 1)
    cases.hidden("one-dimension", case, 4, 1, 0.7)
    cases.hidden("unit-scale", case, 3, 2, 0)
    cases.hidden("square", case, 3, 3, 1.5)
    cases.hidden("symmetric", related, 3, 4, 1, 1, 0)
    cases.hidden("collapsed", arguments([[1, 2]] * 3, [[-3, 1]] * 3, 2))
    cases.hidden("short-rows", case, 3, 2, 0.4, 0.2, 3)
    cases.hidden("trained", related, 5, 4, 2.6593, 1, 1.5)
    cases.hidden("sharp", case, 4, 3, 4.6052)
    cases.hidden("huge-logits", related, 3, 3, 7, 1, 1)
    cases.hidden("opposed", related, 4, 2, 7, -1, 0.5)
    cases.hidden("far-row", arguments([[3, 1], [-2, -1]], [[4, 1], [2, 1]], 6.9))
    cases.hidden("largest", case, 12, 12, 3, 10)
    for _ in range(5):
        cases.hidden("varied", varied)
    cases.pool(2, case, 2, 2, 0)
    cases.pool(4, case, 2, 2, 0.8)
    cases.pool(3, case, 3, 2, 1.3)
    cases.pool(2, related, 2, 2, 7, -1, 0.5)
    cases.pool(1, related, 2, 2, 7, 1, 0.5)
    cases.pool(1, arguments([[1, 2], [-1, -3]], [[1, 1], [2, 3]], 7))
    cases.pool(8, varied)
