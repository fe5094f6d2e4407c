"""Decides whether every correct double-precision program prints the same digits for an output row.

Inputs are integers that count ten-thousandths, so dot products are exact. The softmax is taken to 28
significant digits, some twelve more than a double holds.
"""

from decimal import Decimal
from operator import mul

UNIT = 10_000
ROUNDOFF = Decimal(2) ** -53
MARGIN = Decimal("1e-9")
HALF = Decimal("0.5")

# Fairness does not need the next two. They keep the known mistakes' outputs independent of how a
# program is written, so that a mistake can be recognised by its output.
CLAMP_THRESHOLDS = (0, Decimal("0.0001"), Decimal("0.0005"))
EXP_LIMITS = (690, 750)  # between these, exp(x) overflows and exp(-x) fades to zero digit by digit


def dot(a, b):
    return sum(map(mul, a, b))


def is_clear(value, error):
    """Whether everything within the error and the margin of `value` prints alike."""
    to_boundary = abs(abs(value) * UNIT % 1 - HALF) / UNIT
    to_threshold = min(abs(abs(value) - threshold) for threshold in CLAMP_THRESHOLDS)
    return min(to_boundary, to_threshold) > MARGIN + error


def fair_row(i, query, keys, values):
    """The exact output row i, or None if it is unfair."""
    n, d = len(keys), len(query)
    divisor = Decimal(d).sqrt() * UNIT**2
    scores = [dot(query, key) / divisor for key in keys]
    top = max(scores[: i + 1])
    if any(EXP_LIMITS[0] < exponent < EXP_LIMITS[1] for exponent in (abs(top), max(scores) - top)):
        return None

    exps = [(score - top).exp() for score in scores[: i + 1]]
    total = sum(exps)
    weights = [e / total for e in exps]

    # In any order of summation, y is off by at most  sum_j drift_j * (|v_j| + |y|).
    sizes = [dot(map(abs, query), map(abs, key)) / divisor for key in keys[: i + 1]]
    drifts = [w * ROUNDOFF * ((d + 8) * size + 4 * n + 16) for w, size in zip(weights, sizes, strict=True)]
    total_drift = sum(drifts)

    row = []
    for column in zip(*values[: i + 1], strict=True):
        y = dot(weights, column) / UNIT
        error = dot(drifts, map(abs, column)) / UNIT + total_drift * abs(y)
        if any(column) and not is_clear(y, error):
            return None
        row.append(y)
    return row
