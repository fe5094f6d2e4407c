import numpy as np


def nms(boxes, scores, threshold):
    low, high = boxes[:, :2], boxes[:, 2:]
    areas = (high - low).prod(axis=1)
    rest, kept = np.argsort(-scores, kind="stable"), []
    while rest.size:
        best, rest = rest[0], rest[1:]
        kept.append(best)
        sides = np.minimum(high[best], high[rest]) - np.maximum(low[best], low[rest])
        shared = sides.clip(min=0).prod(axis=1)
        rest = rest[shared <= threshold * (areas[best] + areas[rest] - shared)]
    return kept
