import numpy as np


class CrossAttention:
    def __init__(self, wq, wk, wv):
        self.wq, self.wk, self.wv = wq, wk, wv
        self.scale = wq.shape[1] ** -0.5

    def forward(self, x, memory, length):
        q, k, v = x @ self.wq, memory @ self.wk, memory @ self.wv
        scores = q @ k.T * self.scale
        scores[:, length:] = -np.inf
        p = np.exp(scores - scores.max(axis=1, keepdims=True))
        p /= p.sum(axis=1, keepdims=True)
        self.saved = x, memory, q, k, v, p
        return p @ v

    def backward(self, grad):
        x, memory, q, k, v, p = self.saved
        dv, dp = p.T @ grad, grad @ v.T
        ds = p * (dp - (dp * p).sum(axis=1, keepdims=True)) * self.scale
        dq, dk = ds @ k, ds.T @ q
        dmemory = dk @ self.wk.T + dv @ self.wv.T
        return dq @ self.wq.T, dmemory, x.T @ dq, memory.T @ dk, memory.T @ dv
