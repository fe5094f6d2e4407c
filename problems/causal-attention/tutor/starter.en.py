import sys

tokens = iter(sys.stdin.read().split())


def read_matrix(rows, columns):
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


n, d = int(next(tokens)), int(next(tokens))
q = read_matrix(n, d)
k = read_matrix(n, d)
v = read_matrix(n, d)

# TODO: compute causal attention, and print n lines of d values with 4 decimals.
