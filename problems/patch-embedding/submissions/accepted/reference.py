def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


height, width, channels, size, dim = map(int, input().split())
image = read_rows(height)
weight = read_rows(dim)
bias, class_token = read_rows(2)
corners = [(top, left) for top in range(0, height, size) for left in range(0, width, size)]
positions = read_rows(len(corners) + 1)


def pixel(row, column, channel):
    if row >= height or column >= width:
        return 0
    return image[row][column * channels + channel]


def add(first, second):
    return [x + y for x, y in zip(first, second, strict=True)]


embeddings = []
for top, left in corners:
    patch = [pixel(top + u, left + v, c) for c in range(channels) for u in range(size) for v in range(size)]
    projected = [sum(w * x for w, x in zip(row, patch, strict=True)) for row in weight]
    embedding = add(projected, bias)
    embeddings.append(embedding)

sequence = [class_token, *embeddings]
tokens = list(map(add, sequence, positions))
for token in tokens:
    print(*token)
