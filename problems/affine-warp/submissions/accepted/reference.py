import math

height, width = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(height)]
a, b, tx = map(float, input().split())
c, d, ty = map(float, input().split())
out_height, out_width, fill = map(int, input().split())
determinant = a * d - b * c


def source_of(column, row):
    dx, dy = column - tx, row - ty
    return (d * dx - b * dy) / determinant, (a * dy - c * dx) / determinant


def pixel(x, y):
    return image[y][x] if 0 <= x < width and 0 <= y < height else fill


def sample(x, y):
    x0, y0 = math.floor(x), math.floor(y)
    x1, y1 = x0 + 1, y0 + 1
    u, v = x - x0, y - y0
    upper = (1 - u) * pixel(x0, y0) + u * pixel(x1, y0)
    lower = (1 - u) * pixel(x0, y1) + u * pixel(x1, y1)
    return (1 - v) * upper + v * lower


for row in range(out_height):
    sources = [source_of(column, row) for column in range(out_width)]
    values = [sample(x, y) for x, y in sources]
    print(*(f"{value:.4f}" for value in values))
