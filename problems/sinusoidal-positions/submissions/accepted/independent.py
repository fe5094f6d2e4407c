import numpy as np


def sinusoidal_positions(length, d, base):
    positions = np.arange(length)
    table = np.zeros((length, d))
    for j in range(d):
        angle = positions / base ** (2 * (j // 2) / d)
        table[:, j] = np.sin(angle) if j % 2 == 0 else np.cos(angle)
    return table
