import numpy as np


def apply_rope(x, positions, base, interleaved):
    d = x.shape[2]
    out = x.copy()
    for i in range(d // 2):
        first, second = (2 * i, 2 * i + 1) if interleaved else (i, i + d // 2)
        theta = np.array(positions) * base ** (-2 * i / d)
        a, b = x[:, :, first], x[:, :, second]
        out[:, :, first] = a * np.cos(theta) - b * np.sin(theta)
        out[:, :, second] = a * np.sin(theta) + b * np.cos(theta)
    return out
