def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


def pixel(y, x, c):
    return image[y][x * channels + c] if y < height and x < width else 0


height, width, channels, size, dim = map(int, input().split())
image = read_rows(height)
weight = read_rows(dim)
bias, class_token = read_rows(2)

tokens = [class_token]
for top in range(0, height, size):
    for left in range(0, width, size):
        patch = [
            pixel(top + u, left + v, c) for c in range(channels) for u in range(size) for v in range(size)
        ]
        tokens.append(
            [sum(w * x for w, x in zip(weight[k], patch, strict=True)) + bias[k] for k in range(dim)]
        )
positions = read_rows(len(tokens))
for i, token in enumerate(tokens):
    print(*(token[k] + positions[i][k] for k in range(dim)))
