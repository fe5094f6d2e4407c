from math import sqrt
from statistics import fmean


def rescale(row, gamma, eps):
    root = sqrt(fmean(value**2 for value in row) + eps)
    return [scale * value / root for scale, value in zip(gamma, row, strict=True)]


def layer_and_rms_norm(x, gamma, beta, eps):
    layer = []
    for row in x:
        mean = fmean(row)
        scaled = rescale([value - mean for value in row], gamma, eps)
        layer.append([value + shift for value, shift in zip(scaled, beta, strict=True)])
    return layer, [rescale(row, gamma, eps) for row in x]
