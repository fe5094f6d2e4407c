def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


height, width, channels, size, dim = map(int, input().split())
image = read_rows(height)
weight = read_rows(dim)
bias, class_token = read_rows(2)

# TODO: work out N, read the positions, and print the N + 1 tokens.
