import sys

import numpy as np

numbers = np.array(sys.stdin.read().split(), dtype=np.int64)
h, w, c, p, d = numbers[:5]
image, weight, bias, token, positions = np.split(numbers[5:], np.cumsum([h * w * c, d * c * p * p, d, d]))
image = np.pad(image.reshape(h, w, c), ((0, -h % p), (0, -w % p), (0, 0)))
patches = image.reshape(len(image) // p, p, -1, p, c).transpose(0, 2, 4, 1, 3).reshape(-1, c * p * p)
for row in np.vstack([token, patches @ weight.reshape(d, -1).T + bias]) + positions.reshape(-1, d):
    print(*row)
