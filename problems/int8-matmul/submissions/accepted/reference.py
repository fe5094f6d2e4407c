import sys


def read_matrix(tokens):
    rows, columns = int(next(tokens)), int(next(tokens))
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


def scale_of(values):
    peak = max(abs(value) for value in values)
    return peak / 127 if peak != 0 else 1.0


def quantise(values, scale):
    # round() sends an exact .5 to the even integer, which is the rule asked for.
    levels = [round(value / scale) for value in values]
    return [max(-127, min(127, level)) for level in levels]


def int8_matmul(x, w):
    columns = list(zip(*w, strict=True))
    x_scales = [scale_of(row) for row in x]
    w_scales = [scale_of(column) for column in columns]
    qx = [quantise(row, x_scales[i]) for i, row in enumerate(x)]
    qw = [quantise(column, w_scales[j]) for j, column in enumerate(columns)]

    y = [[0.0] * len(columns) for _ in x]
    for i in range(len(x)):
        for j in range(len(columns)):
            total = sum(a * b for a, b in zip(qx[i], qw[j], strict=True))
            y[i][j] = total * x_scales[i] * w_scales[j]
    return y


def main():
    tokens = iter(sys.stdin.read().split())
    x = read_matrix(tokens)
    w = read_matrix(tokens)
    for row in int8_matmul(x, w):
        print(" ".join(f"{value:.2f}" for value in row))


if __name__ == "__main__":
    main()
