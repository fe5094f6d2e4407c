import sys

tokens = iter(sys.stdin.read().split())


def read_matrix():
    rows, columns = int(next(tokens)), int(next(tokens))
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


x = read_matrix()  # M rows, K columns
w = read_matrix()  # K rows, N columns

# TODO: quantise, multiply, scale back, and print M lines of N values with 2 decimals.
