"""Draws the hidden cases and the public pool.

A recipe gives the sizes, and how to draw a row of X and a column of W. Each is redrawn until `certify`
finds it fair. Values are integers that count ten-thousandths.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from certify import UNIT, is_fair_output, quantise
from emberkit import Cases, Real, lines

VECTOR_ATTEMPTS = 50
MILLION = 1_000_000

Source = Callable[[Random, int, int], list[int]]
"""Draws a row of X or a column of W, given its index and its length."""


class Recipe(NamedTuple):
    m: int
    k: int
    n: int
    rows: Source
    columns: Source


def between(low, high, places=4):
    kind = Real(low, high, places)
    return lambda rng, index, size: [round(value * UNIT) for value in kind.array(rng, size)]


def within(limit, places=4):
    return between(-limit, limit, places)


def in_turn(*sources):
    return lambda rng, index, size: sources[index % len(sources)](rng, index, size)


def sparse(source, count):
    def draw_sparse(rng, index, size):
        values = source(rng, index, count) + [0] * (size - count)
        rng.shuffle(values)
        return values

    return draw_sparse


def with_peak(peak, source):
    """One value is plus or minus `peak`, and `source` gives the others."""

    def draw_with_peak(rng, index, size):
        values = [rng.choice((-1, 1)) * round(peak * UNIT), *source(rng, index, size - 1)]
        rng.shuffle(values)
        return values

    return draw_with_peak


def ties(scale=1, sign=None, parity=None):
    """Values half-way between two levels. `scale` must be a power of two, so that x / s is exact.

    `parity` is that of the level nearer to zero: ties go towards zero if it is even, and away if it is odd.
    """

    def tie(rng):
        level = 2 * rng.randrange(63) + (rng.randrange(2) if parity is None else parity)
        return (sign or rng.choice((-1, 1))) * round((level + 0.5) * scale * UNIT)

    return with_peak(127 * scale, lambda rng, index, size: [tie(rng) for _ in range(size)])


ZERO = between(0, 0)
DIGITS = within(9, places=0)
TENS = within(10)
TINY = between(0.0001, 0.0009)
EVERY_TIE = in_turn(*(ties(1, sign, parity) for parity in (0, 1) for sign in (1, -1)))
MAGNITUDES = in_turn(within(1), within(1000), within(30))

# Errors in the last bits would reach the second decimal if both sides were dense and near a million.
# So that range is met by a small other side, by K <= 3, or by at most three nonzeros in a row.
HIDDEN = [
    ("single", Recipe(1, 1, 1, TENS, TENS)),
    ("dot-product", Recipe(1, 3, 1, within(100), within(100))),
    ("integers", Recipe(2, 2, 2, within(99, 0), within(99, 0))),
    ("zero-x", Recipe(2, 2, 3, ZERO, TENS)),
    ("outer-product", Recipe(3, 1, 4, TENS, TENS)),
    ("ties-in-x", Recipe(4, 2, 2, EVERY_TIE, within(99, 0))),
    ("ties-in-w", Recipe(2, 2, 4, within(99, 0), EVERY_TIE)),
    ("tiny-scale", Recipe(2, 2, 2, TINY, within(MILLION))),
    ("both-large", Recipe(1, 3, 2, with_peak(MILLION, within(MILLION)), within(MILLION))),
    ("all-negative", Recipe(2, 3, 2, between(-50, -1), between(-50, -1))),
    ("same-sign", Recipe(2, 4, 2, between(8, 10), between(8, 10))),
    ("zero-rows", Recipe(4, 3, 8, in_turn(TENS, ZERO), TENS)),
    ("zero-columns", Recipe(8, 3, 4, TENS, in_turn(ZERO, TENS))),
    ("mixed-magnitudes", Recipe(3, 3, 3, MAGNITUDES, MAGNITUDES)),
    ("ties-scaled", Recipe(4, 5, 4, in_turn(ties(0.25), ties(8)), in_turn(ties(2), ties(0.5)))),
    ("tiny-weights", Recipe(4, 6, 5, within(MILLION), within(0.005))),
    ("zeros-on-both-sides", Recipe(9, 7, 10, in_turn(TENS, TENS, ZERO), in_turn(ZERO, TENS, TENS))),
    ("outliers", Recipe(6, 16, 6, with_peak(1000, TENS), within(1))),
    ("longest-dot-product", Recipe(1, 128, 1, between(9, 10), between(9, 10))),
    ("tall", Recipe(128, 2, 1, within(100), within(100))),
    ("wide", Recipe(1, 2, 128, within(100), within(100))),
    ("sparse-large", Recipe(4, 128, 3, sparse(within(MILLION), 3), within(100_000))),
    ("medium", Recipe(23, 37, 29, MAGNITUDES, TENS)),
    ("dense-large", Recipe(16, 128, 16, within(MILLION), TENS)),
    ("largest", Recipe(128, 128, 128, within(100), TENS)),
]

# (how many, recipe)
POOL = [
    (3, Recipe(1, 1, 1, DIGITS, DIGITS)),
    (10, Recipe(1, 2, 1, DIGITS, DIGITS)),
    (6, Recipe(2, 2, 1, DIGITS, DIGITS)),
    (6, Recipe(1, 2, 2, DIGITS, DIGITS)),
    (8, Recipe(2, 2, 2, DIGITS, DIGITS)),
    (3, Recipe(1, 1, 1, ZERO, between(1, 9, 0))),
    (3, Recipe(2, 2, 2, in_turn(DIGITS, ZERO), DIGITS)),
    (3, Recipe(2, 2, 2, DIGITS, in_turn(ZERO, DIGITS))),
    *((2, Recipe(1, 2, 1, ties(1, sign, parity), DIGITS)) for parity in (0, 1) for sign in (1, -1)),
    (2, Recipe(1, 2, 4, DIGITS, EVERY_TIE)),
    (3, Recipe(1, 2, 1, between(-9, -1, 0), between(1, 9, 0))),
    (3, Recipe(1, 3, 1, between(8, 9, 0), between(8, 9, 0))),
    (3, Recipe(1, 1, 1, TINY, within(MILLION, 0))),
    (3, Recipe(1, 2, 1, within(MILLION, 0), TINY)),
    (3, Recipe(1, 1, 1, within(10_000, 0), within(10_000, 0))),
    (2, Recipe(1, 2, 1, within(MILLION, 0), within(99, 0))),
    (4, Recipe(2, 3, 4, within(10, 1), within(10, 1))),
    (3, Recipe(3, 3, 3, MAGNITUDES, MAGNITUDES)),
    (2, Recipe(4, 8, 3, TENS, TENS)),
    (2, Recipe(1, 40, 1, between(1, 9, 0), between(1, 9, 0))),
]


def fair_vectors(rng, source, count, size, against=()):
    """Vectors that quantise fairly and give fair outputs with all of `against`, or None."""
    vectors = []
    for index in range(count):
        for _ in range(VECTOR_ATTEMPTS):
            vector = quantise(source(rng, index, size))
            if vector and all(is_fair_output(vector, other) for other in against):
                break
        else:
            return None
        vectors.append(vector)
    return vectors


def matrix_text(rows):
    return lines([len(rows), len(rows[0])], *([value / UNIT for value in row] for row in rows))


def case(rng, recipe):
    columns = fair_vectors(rng, recipe.columns, recipe.n, recipe.k)
    rows = columns and fair_vectors(rng, recipe.rows, recipe.m, recipe.k, against=columns)
    if not rows:
        return None
    x = [row.values for row in rows]
    w = list(zip(*(column.values for column in columns), strict=True))
    # W must round fairly by rows too, or programs that scale it so would differ among themselves.
    return matrix_text(x) + matrix_text(w) if all(map(quantise, w)) else None


with Cases() as cases:
    for label, recipe in HIDDEN:
        cases.hidden(label, case, recipe)
    for count, recipe in POOL:
        cases.pool(count, case, recipe)
