def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


height, width, channels, size, dim = map(int, input().split())
image = read_rows(height)
weight = read_rows(dim)
bias, class_token = read_rows(2)

# TODO: 求出 N，读入位置编码，输出 N + 1 个 token。
