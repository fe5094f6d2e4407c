import numpy as np


class Accumulator:
    def __init__(self, steps, max_norm, loss_scale):
        self.steps, self.max_norm, self.loss_scale = steps, max_norm, loss_scale
        self.window = []

    def add(self, grads, tokens):
        self.window.append(([g * tokens for g in grads], tokens))
        return self.flush() if len(self.window) == self.steps else None

    def flush(self):
        window, self.window = self.window, []
        if not window:
            return None
        divisor = self.loss_scale * sum(tokens for _, tokens in window)
        grads = [sum(parts) / divisor for parts in zip(*(g for g, _ in window), strict=True)]
        if not all(np.isfinite(g).all() for g in grads):
            return None
        norm = np.sqrt(sum((g**2).sum() for g in grads))
        if norm > self.max_norm:
            grads = [g * self.max_norm / norm for g in grads]
        return norm, grads
