import numpy as np


class OnlineSoftmax:
    def __init__(self, n, d):
        self.maximum = np.full(n, -np.inf)
        self.total = np.zeros(n)
        self.weighted = np.zeros((n, d))

    def update(self, scores, values):
        top = np.maximum(self.maximum, scores.max(axis=1))
        shift = np.where(np.isinf(top), 0, top)
        scale = np.exp(self.maximum - shift)
        p = np.exp(scores - shift[:, None])
        self.total = self.total * scale + p.sum(axis=1)
        self.weighted = self.weighted * scale[:, None] + p @ values
        self.maximum = top

    def result(self):
        total = np.where(self.total > 0, self.total, 1)
        return self.weighted / total[:, None], self.maximum + np.log(total)
