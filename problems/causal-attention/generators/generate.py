"""Draws the hidden cases and the public pool.

A recipe drafts a case, whose queries are drawn until `certify` finds every output fair. Values are integers
that count ten-thousandths.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from certify import UNIT, fair_row
from emberkit import Cases, Real, lines

ROW_ATTEMPTS = 10


class Draft(NamedTuple):
    query: Callable[[], list[int]]  # an output row depends on one query, so queries are redrawn singly
    keys: list[list[int]]
    values: list[list[int]]
    wanted: Callable[[list[Decimal]], bool] = lambda outputs: True


def vector(rng, size, low, high, places):
    return [round(value * UNIT) for value in Real(low, high, places).array(rng, size)]


def matrix(rng, n, d, limit, places):
    return [vector(rng, d, -limit, limit, places) for _ in range(n)]


def coarse_values(rng, n, d):
    """For cases where a right or wrong program takes plain means: with one decimal, those avoid ties."""
    return matrix(rng, n, d, 100, 1)


def uniform(rng, n, d, limit=2, value_limit=10, places=4):
    query = partial(vector, rng, d, -limit, limit, places)
    return Draft(query, matrix(rng, n, d, limit, places), matrix(rng, n, d, value_limit, places))


def equal_scores(rng, n, d):
    """Queries of zero, so that the outputs are running means."""
    return Draft(lambda: [0] * d, matrix(rng, n, d, 5, 0), coarse_values(rng, n, d))


def zero_column(rng, n, d):
    draft = uniform(rng, n, d)
    return draft._replace(values=[[0, *row[1:]] for row in draft.values])


def close_scores(rng, n, d, sign=1, places=4):
    """Huge scores that differ by little: exp needs the shift, and single precision loses the differences."""
    centre = vector(rng, d, 90, 99, 0)
    offsets = matrix(rng, n, d, 0.02, max(places, 2))
    keys = [[sign * (c + o) for c, o in zip(centre, row, strict=True)] for row in offsets]
    return Draft(partial(vector, rng, d, 90, 100, places), keys, coarse_values(rng, n, d))


def future_spike(rng, n, d, places=4):
    """The last key outscores the others by over 10,000 (for d > 1), so any leak from the future shows."""
    keys = [*matrix(rng, n - 1, d, 0.02, max(places, 2)), vector(rng, d, 90, 100, places)]
    return Draft(partial(vector, rng, d, 90, 100, places), keys, matrix(rng, n, d, 10, places))


def extremes(rng, n, d):
    """Queries and keys at the bounds. The first key gives every row the largest score possible."""

    def query():
        return [100 * UNIT] * d

    keys = [query()] + [[rng.choice((-100, 100)) * UNIT for _ in range(d)] for _ in range(n - 2)] + [query()]
    return Draft(query, keys, coarse_values(rng, n, d))


def near_zero(rng, n, d, places=4):
    """Outputs on both sides of the threshold below which a value prints as 0.0000."""

    def wanted(outputs):
        bands = [(-0.00005, 0), (0.00005, 0.0001), (0.0001, 0.0005)]
        return all(any(low < float(y) < high for y in outputs) for low, high in bands)

    values = [[rng.choice((-4, -3, -2, 2, 3, 4)) for _ in range(d)] for _ in range(n)]
    return uniform(rng, n, d, limit=1, places=places)._replace(values=values, wanted=wanted)


HIDDEN = [
    ("single", partial(uniform, n=1, d=1)),
    ("two-positions", partial(uniform, n=2, d=1)),
    ("one-position", partial(uniform, n=1, d=4)),
    ("integers", partial(uniform, n=3, d=2, value_limit=9, places=0)),
    ("future-spike", partial(future_spike, n=3, d=2)),
    ("huge-scores", partial(close_scores, n=3, d=2)),
    ("very-negative-scores", partial(close_scores, n=3, d=2, sign=-1)),
    ("near-zero", partial(near_zero, n=5, d=2)),
    ("small", partial(uniform, n=4, d=3)),
    ("equal-scores", partial(equal_scores, n=7, d=3)),
    ("zero-column", partial(zero_column, n=5, d=4)),
    ("large-values", partial(uniform, n=6, d=5, value_limit=100)),
    ("full-range", partial(uniform, n=8, d=4, limit=100, value_limit=100)),
    ("near-zero", partial(near_zero, n=12, d=6)),
    ("one-position-widest", partial(uniform, n=1, d=64, value_limit=100)),
    ("longest-narrow", partial(uniform, n=128, d=1)),
    ("future-spike", partial(future_spike, n=16, d=9)),
    ("very-negative-scores", partial(close_scores, n=14, d=12, sign=-1)),
    ("square", partial(uniform, n=16, d=16)),
    ("extremes", partial(extremes, n=8, d=64)),
    ("huge-scores", partial(close_scores, n=24, d=16)),
    ("medium", partial(uniform, n=50, d=23)),
    ("largest", partial(uniform, n=128, d=64, value_limit=1)),
    ("largest-full-range", partial(uniform, n=128, d=64, limit=100, value_limit=100)),
]

# (how many, recipe)
POOL = [
    (2, partial(uniform, n=1, d=1, value_limit=9, places=0)),
    (2, partial(uniform, n=1, d=2, value_limit=9, places=1)),
    (8, partial(uniform, n=2, d=1, value_limit=9, places=0)),
    (10, partial(uniform, n=2, d=2, value_limit=9, places=0)),
    (6, partial(uniform, n=3, d=1, value_limit=9, places=0)),
    (6, partial(uniform, n=3, d=2, value_limit=9, places=0)),
    (4, partial(uniform, n=2, d=4, value_limit=9, places=0)),
    (3, partial(equal_scores, n=3, d=1)),
    (2, partial(future_spike, n=2, d=1, places=0)),
    (3, partial(future_spike, n=2, d=2, places=0)),
    (4, partial(close_scores, n=2, d=1, places=0)),
    (3, partial(close_scores, n=2, d=1, sign=-1, places=0)),
    (3, partial(close_scores, n=2, d=2, sign=-1, places=0)),
    (3, partial(close_scores, n=3, d=2)),
    (5, partial(near_zero, n=3, d=1, places=0)),
    (2, partial(zero_column, n=3, d=2)),
    (2, partial(extremes, n=3, d=2)),
    (4, partial(uniform, n=4, d=3, places=1)),
    (4, partial(uniform, n=5, d=4, value_limit=100)),
    (2, partial(uniform, n=6, d=3, limit=100, value_limit=100, places=0)),
    (2, partial(uniform, n=12, d=5, places=2)),
]


def fair_queries(draft):
    """Queries that make every row of the draft fair, or None if it has to be drafted anew."""
    queries, outputs = [], []
    for i in range(len(draft.keys)):
        for _ in range(ROW_ATTEMPTS):
            query = draft.query()
            if row := fair_row(i, query, draft.keys, draft.values):
                break
        else:
            return None
        queries.append(query)
        outputs += row
    return queries if draft.wanted(outputs) else None


def case(rng, recipe):
    draft = recipe(rng)
    if not (queries := fair_queries(draft)):
        return None
    rows = ([value / UNIT for value in row] for row in queries + draft.keys + draft.values)
    return lines([len(queries), len(queries[0])], *rows)


with Cases() as cases:
    for label, recipe in HIDDEN:
        cases.hidden(label, case, recipe)
    for count, recipe in POOL:
        cases.pool(count, case, recipe)
