import numpy as np

h, w, k = map(int, input().split())
image = np.array([input().split() for _ in range(h)], dtype=np.int64)
for _ in range(k):
    padded = np.pad(image, 1, mode="edge")
    energy = abs(padded[1:-1, 2:] - padded[1:-1, :-2]) + abs(padded[2:, 1:-1] - padded[:-2, 1:-1])
    # Sums run from the top here. Walls at the sides keep a seam inside, and shift the columns by one.
    above = np.pad(energy, ((0, 0), (1, 1)), constant_values=10**9)
    for y in range(1, h):
        above[y, 1:-1] += np.minimum.reduce([above[y - 1, :-2], above[y - 1, 1:-1], above[y - 1, 2:]])
    seam = [above[-1].argmin() - 1]
    for row in above[-2::-1] if h > 1 else ():
        seam.insert(0, seam[0] - 1 + row[seam[0] : seam[0] + 3].argmin())
    print(above[-1].min(), *seam)
    image = image[np.arange(image.shape[1]) != np.array(seam)[:, None]].reshape(h, -1)
for row in image:
    print(*row)
