"""Treats the state as one more key, and leaves the rest to PyTorch's softmax and logsumexp."""

import torch


class OnlineSoftmax:
    def __init__(self, n, d):
        self.maximum = torch.full((n,), -torch.inf, dtype=torch.float64)
        self.total, self.weighted = torch.zeros(n).double(), torch.zeros(n, d).double()

    def update(self, scores, values):
        output, logsumexp = self.result()
        joined = torch.cat([logsumexp[:, None], scores], 1)
        weights = joined.softmax(1).nan_to_num()
        self.maximum = self.maximum.maximum(scores.amax(1))
        self.total = (joined.logsumexp(1) - self.maximum).exp().nan_to_num()
        self.weighted = (weights[:, :1] * output + weights[:, 1:] @ values) * self.total[:, None]

    def result(self):
        return (self.weighted / self.total[:, None]).nan_to_num(), self.maximum + self.total.log()
