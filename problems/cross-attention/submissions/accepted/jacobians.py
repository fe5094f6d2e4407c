"""Takes one query at a time, with the softmax's whole Jacobian, and never touches the padding."""

import numpy as np


class CrossAttention:
    def __init__(self, wq, wk, wv):
        self.matrices = wq, wk, wv

    def forward(self, x, memory, length):
        wq, wk, wv = self.matrices
        self.x, self.memory, self.real = x, memory, memory[:length]
        self.form = wq @ wk.T / np.sqrt(wk.shape[1])
        scores = [self.real @ (row @ self.form) for row in x]
        self.weights = [np.exp(row - np.logaddexp.reduce(row)) for row in (s - s.max() for s in scores)]
        return [p @ self.real @ wv for p in self.weights]

    def backward(self, grad):
        wq, wk, wv = self.matrices
        dx, dmemory, dform, dwv = [], np.zeros_like(self.memory), 0, 0
        for row, p, g in zip(self.x, self.weights, grad, strict=True):
            dscores = (np.diag(p) - np.outer(p, p)) @ (self.real @ wv @ g)
            dx.append(self.form @ (dscores @ self.real))
            dmemory[: len(p)] += np.outer(p, wv @ g) + np.outer(dscores, row @ self.form)
            dform += np.outer(row, dscores @ self.real) / np.sqrt(wk.shape[1])
            dwv += np.outer(p @ self.real, g)
        return dx, dmemory, dform @ wk, dform.T @ wq, dwv
