"""Turns the integers back into floats before multiplying, and adds from the last term."""

from operator import mul


def read():
    height = int(input().split()[0])
    return [[float(word) for word in input().split()] for _ in range(height)]


def fake_quantise(vector):
    scale = max(map(abs, vector)) / 127 or 1
    return [round(x * (1 / scale)) * scale for x in reversed(vector)]


rows = [fake_quantise(row) for row in read()]
columns = [fake_quantise(column) for column in zip(*read(), strict=True)]
for row in rows:
    print(*(f"{sum(map(mul, row, column)):.2f}" for column in columns))
