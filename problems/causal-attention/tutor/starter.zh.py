import sys

tokens = iter(sys.stdin.read().split())


def read_matrix(rows, columns):
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


n, d = int(next(tokens)), int(next(tokens))
q = read_matrix(n, d)
k = read_matrix(n, d)
v = read_matrix(n, d)

# TODO: 计算因果注意力，输出 n 行，每行 d 个数，保留 4 位小数。
