h, w, k = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(h)]
for _ in range(k):
    cost = [
        [
            abs(image[y][min(x + 1, w - 1)] - image[y][max(x - 1, 0)])
            + abs(image[min(y + 1, h - 1)][x] - image[max(y - 1, 0)][x])
            for x in range(w)
        ]
        for y in range(h)
    ]
    for y in range(h - 2, -1, -1):
        for x in range(w):
            cost[y][x] += min(cost[y + 1][max(x - 1, 0) : x + 2])
    seam = [cost[0].index(min(cost[0]))]
    for y in range(1, h):
        x = seam[-1]
        seam.append(min(range(max(x - 1, 0), min(x + 2, w)), key=cost[y].__getitem__))
    print(min(cost[0]), *seam)
    for row, x in zip(image, seam, strict=True):
        del row[x]
    w -= 1
for row in image:
    print(*row)
