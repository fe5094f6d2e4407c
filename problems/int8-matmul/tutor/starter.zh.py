import sys

tokens = iter(sys.stdin.read().split())


def read_matrix():
    rows, columns = int(next(tokens)), int(next(tokens))
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


x = read_matrix()  # M 行 K 列
w = read_matrix()  # K 行 N 列

# TODO: 量化、相乘、还原，输出 M 行，每行 N 个数，保留 2 位小数。
