import numpy as np


class OnlineSoftmax:
    def __init__(self, n, d):
        self.maximum = np.full(n, -np.inf)
        self.total = np.zeros(n)
        self.weighted = np.zeros((n, d))

    def update(self, scores, values):
        maximum = np.maximum(self.maximum, scores.max(axis=1))
        # A row that has seen no key must not subtract -inf from -inf.
        shift = np.where(np.isfinite(maximum), maximum, 0)
        rescale = np.exp(self.maximum - shift)
        weights = np.exp(scores - shift[:, None])
        self.total = self.total * rescale + weights.sum(axis=1)
        self.weighted = self.weighted * rescale[:, None] + weights @ values
        self.maximum = maximum

    def result(self):
        divisor = np.where(self.total > 0, self.total, 1)
        output = self.weighted / divisor[:, None]
        logsumexp = self.maximum + np.log(divisor)
        return output, logsumexp
