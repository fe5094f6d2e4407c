"""Rational arithmetic: a check on the answers that owes nothing to doubles."""

from fractions import Fraction
from operator import mul


def read():
    height = int(input().split()[0])
    return [[Fraction(word) for word in input().split()] for _ in range(height)]


def quantise(vector):
    scale = max(map(abs, vector)) / 127 or 1
    return [round(x / scale) for x in vector], scale


def show(y):
    whole, cents = divmod(abs(round(y * 100)), 100)
    return f"{'-' if y < 0 else ''}{whole}.{cents:02}"


rows = [quantise(row) for row in read()]
columns = [quantise(column) for column in zip(*read(), strict=True)]
for qx, sx in rows:
    print(*(show(sum(map(mul, qx, qw)) * sx * sw) for qw, sw in columns))
