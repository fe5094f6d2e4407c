import numpy as np


def apply_rope(x, positions, base, interleaved):
    d = x.shape[-1]
    pairs = np.arange(d // 2)
    angles = np.array(positions)[:, None] * base ** (-2 * pairs / d)
    cos, sin = np.cos(angles), np.sin(angles)
    first, second = (2 * pairs, 2 * pairs + 1) if interleaved else (pairs, pairs + d // 2)
    a, b = x[..., first], x[..., second]
    result = np.zeros(x.shape)
    result[..., first] = a * cos - b * sin
    result[..., second] = a * sin + b * cos
    return result
