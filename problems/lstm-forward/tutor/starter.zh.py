def read_rows(count):
    return [list(map(float, input().split())) for _ in range(count)]


steps, d, m = map(int, input().split())
w, u = read_rows(4 * m), read_rows(4 * m)
b, h, c = read_rows(3)
inputs = read_rows(steps)

# TODO: 输出每一步的隐藏状态，最后输出细胞状态。
