import math

height, width = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(height)]
a, b, tx = map(float, input().split())
c, d, ty = map(float, input().split())
out_height, out_width, fill = map(int, input().split())
det = a * d - b * c


def pixel(x, y):
    return image[y][x] if 0 <= x < width and 0 <= y < height else fill


def sample(column, row):
    x = (d * (column - tx) - b * (row - ty)) / det
    y = (a * (row - ty) - c * (column - tx)) / det
    x0, y0 = math.floor(x), math.floor(y)
    u, v = x - x0, y - y0
    top = (1 - u) * pixel(x0, y0) + u * pixel(x0 + 1, y0)
    bottom = (1 - u) * pixel(x0, y0 + 1) + u * pixel(x0 + 1, y0 + 1)
    return (1 - v) * top + v * bottom


for row in range(out_height):
    print(*(f"{sample(column, row):.4f}" for column in range(out_width)))
