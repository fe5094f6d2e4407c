import math
from statistics import median

n, d = map(int, input().split())
rows = [[int(field) if field else None for field in input().strip().split(",")] for _ in range(n)]


def standardise(column):
    known = [value for value in column if value is not None]
    fill = median(known) if known else 0
    filled = [fill if value is None else value for value in column]
    mean = sum(filled) / len(filled)
    deviation = math.sqrt(sum((value - mean) ** 2 for value in filled) / n)
    return [(value - mean) / deviation if deviation else 0.0 for value in filled]


columns = [standardise(column) for column in zip(*rows, strict=True)]
for row in zip(*columns, strict=True):
    print(*(f"{value:.4f}" for value in row))
