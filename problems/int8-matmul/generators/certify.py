"""Decides whether every correct double-precision program prints the same digits.

Inputs are integers that count ten-thousandths, and all arithmetic on them is exact.
"""

from fractions import Fraction
from operator import mul
from typing import NamedTuple

UNIT = 10_000
ROUNDOFF = Fraction(1, 2**53)
MARGIN = Fraction(1, 10**9)
TIE_MARGIN = Fraction(1, 10**6)
HALF = Fraction(1, 2)


class Quantised(NamedTuple):
    """A row of X or a column of W."""

    values: list[int]
    levels: list[int]
    scale: Fraction


def is_power_of_two(fraction):
    return fraction.numerator.bit_count() == fraction.denominator.bit_count() == 1


def is_fair_tie(value, peak):
    """Whether x / s, x * 127 / max and x / max * 127 all land exactly on the .5 in doubles."""
    return (
        is_power_of_two(Fraction(peak, 127 * UNIT))
        and (value / UNIT) / (peak / UNIT) * 127 == Fraction(127 * value, peak)
        and Fraction(127 * value, peak).denominator == 2
    )


def quantise(values):
    """The exact quantisation, or None if correct programs could round one of the values differently."""
    peak = max(map(abs, values))
    if peak == 0:
        return Quantised(values, values, Fraction(1))
    ratios = [Fraction(127 * value, peak) for value in values]
    for value, ratio in zip(values, ratios, strict=True):
        if abs(ratio % 1 - HALF) < TIE_MARGIN and not is_fair_tie(value, peak):
            return None
    return Quantised(values, [round(ratio) for ratio in ratios], Fraction(peak, 127 * UNIT))


def is_fair_output(row, column):
    terms = list(map(mul, row.levels, column.levels))
    if not any(terms):
        # In floats 0.0 * -1 is -0.0, and it takes one +0.0 among the terms to make the sum +0.0.
        return any(x >= 0 and w >= 0 for x, w in zip(row.values, column.values, strict=True))

    scale = row.scale * column.scale
    y = sum(terms) * scale
    error = (len(terms) - terms.count(0) + 8) * sum(map(abs, terms)) * ROUNDOFF * scale
    slack = MARGIN + error
    if -Fraction(1, 200) < y <= slack:  # could print as -0.00; this covers terms that cancel
        return False
    return abs(y * 100 % 1 - HALF) > slack * 100
