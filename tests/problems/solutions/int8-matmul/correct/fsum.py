"""Quantises by x / max * 127, and adds the dequantised products with fsum."""

from math import fsum
from operator import mul


def read():
    height = int(input().split()[0])
    return [[float(word) for word in input().split()] for _ in range(height)]


def snap(vector):
    peak = max(max(vector), -min(vector))
    return [round(x / peak * 127) / 127 * peak if peak else 0.0 for x in vector]


rows = [snap(row) for row in read()]
columns = [snap(column) for column in zip(*read(), strict=True)]
for row in rows:
    print(*(f"{round(fsum(map(mul, row, column)), 2):.2f}" for column in columns))
