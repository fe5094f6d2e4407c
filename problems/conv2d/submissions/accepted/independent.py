def ints():
    return [int(word) for word in input().split()]


C, H, W = ints()
image = [[ints() for _ in range(H)] for _ in range(C)]
count, KH, KW, S, P = ints()
filters = [[[ints() for _ in range(KH)] for _ in range(C)] for _ in range(count)]
bias = ints()


def pixel(c, y, x):
    if 0 <= y < H and 0 <= x < W:
        return image[c][y][x]
    return 0


height = (H + 2 * P - KH) // S + 1
width = (W + 2 * P - KW) // S + 1
print(height, width)
for o in range(count):
    for i in range(height):
        row = []
        for j in range(width):
            total = bias[o]
            for c in range(C):
                for u in range(KH):
                    for v in range(KW):
                        total += filters[o][c][u][v] * pixel(c, i * S + u - P, j * S + v - P)
            row.append(total)
        print(*row)
