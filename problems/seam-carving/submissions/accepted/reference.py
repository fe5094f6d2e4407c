h, _, k = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(h)]


def pixel(y, x):
    return image[min(max(y, 0), h - 1)][min(max(x, 0), len(image[0]) - 1)]


def energy_at(y, x):
    return abs(pixel(y, x + 1) - pixel(y, x - 1)) + abs(pixel(y + 1, x) - pixel(y - 1, x))


def near(x, w):
    return range(max(x - 1, 0), min(x + 2, w))


for _ in range(k):
    w = len(image[0])
    energy = [[energy_at(y, x) for x in range(w)] for y in range(h)]

    # below[y][x] is the least energy of a path from this pixel down to the last row.
    below = [row[:] for row in energy]
    for y in reversed(range(h - 1)):
        for x in range(w):
            below[y][x] += min(below[y + 1][column] for column in near(x, w))

    seam = [min(range(w), key=below[0].__getitem__)]
    for y in range(1, h):
        seam.append(min(near(seam[-1], w), key=below[y].__getitem__))
    total = sum(energy[y][seam[y]] for y in range(h))
    print(total, *seam)
    for y in range(h):
        del image[y][seam[y]]

for row in image:
    print(*row)
