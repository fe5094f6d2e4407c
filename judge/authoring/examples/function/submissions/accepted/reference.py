import numpy as np


def softmax(x, temperature):
    scaled = x / temperature
    weights = np.exp(scaled - scaled.max())
    return weights / weights.sum()
