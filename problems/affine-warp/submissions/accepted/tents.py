import numpy as np

h, w = map(int, input().split())
image = np.array([input().split() for _ in range(h)], dtype=float)
matrix = np.array([input().split(), input().split(), [0, 0, 1]], dtype=float)
out_h, out_w, fill = map(int, input().split())
rows, columns = np.indices((out_h, out_w)).reshape(2, -1)
x, y, _ = np.linalg.inv(matrix) @ np.array([columns, rows, np.ones_like(rows)])
# A pixel's weight falls from 1 to 0 over a distance of 1 on each axis. The fill takes what is left.
across = np.maximum(0, 1 - abs(x[:, None] - np.arange(w)))
down = np.maximum(0, 1 - abs(y[:, None] - np.arange(h)))
values = fill + (down @ (image - fill) * across).sum(axis=1)
for row in np.maximum(values, 0).reshape(out_h, out_w):
    print(*(f"{value:.4f}" for value in row))
