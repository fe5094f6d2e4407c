import numpy as np


def sinusoidal_positions(length, d, base):
    columns = np.arange(d)
    exponents = 2 * (columns // 2) / d
    angles = np.arange(length)[:, None] / base**exponents
    table = np.sin(angles)
    table[:, 1::2] = np.cos(angles[:, 1::2])
    return table
