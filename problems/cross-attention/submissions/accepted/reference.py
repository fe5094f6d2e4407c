import numpy as np


class CrossAttention:
    def __init__(self, wq, wk, wv):
        self.wq, self.wk, self.wv = wq, wk, wv
        self.scale = wq.shape[1] ** -0.5

    def forward(self, x, memory, length):
        q, k, v = x @ self.wq, memory @ self.wk, memory @ self.wv
        scores = q @ k.T * self.scale
        masked = np.where(np.arange(len(memory)) < length, scores, -np.inf)
        powers = np.exp(masked - masked.max(axis=1, keepdims=True))
        weights = powers / powers.sum(axis=1, keepdims=True)
        self.kept = x, memory, q, k, v, weights
        return weights @ v

    def backward(self, grad):
        x, memory, q, k, v, weights = self.kept
        dv = weights.T @ grad
        dwv = memory.T @ dv
        dweights = grad @ v.T
        mean = (weights * dweights).sum(axis=1, keepdims=True)
        dscores = weights * (dweights - mean)
        dq = dscores @ k * self.scale
        dx = dq @ self.wq.T
        dwq = x.T @ dq
        dk = dscores.T @ q * self.scale
        dwk = memory.T @ dk
        dmemory = dk @ self.wk.T + dv @ self.wv.T
        return dx, dmemory, dwq, dwk, dwv
