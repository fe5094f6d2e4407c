def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


channels, height, width = map(int, input().split())
x = [read_rows(height) for _ in range(channels)]
filters, kh, kw, stride, pad = map(int, input().split())
kernels = [[read_rows(kh) for _ in range(channels)] for _ in range(filters)]
biases = list(map(int, input().split()))


def pixel(c, row, column):
    return x[c][row][column] if 0 <= row < height and 0 <= column < width else 0


def convolve(kernel, bias, top, left):
    total = bias
    for c in range(channels):
        total += sum(kernel[c][u][v] * pixel(c, top + u, left + v) for u in range(kh) for v in range(kw))
    return total


rows = (height + 2 * pad - kh) // stride + 1
columns = (width + 2 * pad - kw) // stride + 1
print(rows, columns)
for kernel, bias in zip(kernels, biases, strict=True):
    for i in range(rows):
        print(*(convolve(kernel, bias, i * stride - pad, j * stride - pad) for j in range(columns)))
