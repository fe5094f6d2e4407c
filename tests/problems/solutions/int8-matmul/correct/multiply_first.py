"""Quantises by x * 127 / max, and divides by 127 squared at the end."""

from operator import mul


def read():
    height = int(input().split()[0])
    return [[float(word) for word in input().split()] for _ in range(height)]


def quantise(vector):
    peak = max(map(abs, vector)) or 127
    return [round(x * 127 / peak) for x in vector], peak


rows = [quantise(row) for row in read()]
columns = [quantise(column) for column in zip(*read(), strict=True)]
for qx, x_peak in rows:
    print(*(f"{sum(map(mul, qx, qw)) * x_peak * w_peak / 16129:.2f}" for qw, w_peak in columns))
