import numpy as np


class Accumulator:
    def __init__(self, steps, max_norm, loss_scale):
        self.steps, self.max_norm, self.loss_scale = steps, max_norm, loss_scale
        self.window = []

    def add(self, grads, tokens):
        self.shapes = [np.shape(grad) for grad in grads]
        self.window.append((np.concatenate([np.ravel(grad) for grad in grads]), tokens))
        return None if len(self.window) < self.steps else self.flush()

    def flush(self):
        window, self.window = self.window, []
        if not window or not all(np.isfinite(row).all() for row, _ in window):
            return None
        rows, counts = zip(*window, strict=True)
        flat = np.average(rows, axis=0, weights=counts) / self.loss_scale
        norm = np.linalg.norm(flat)
        ends = np.cumsum([np.prod(shape) for shape in self.shapes])
        parts = np.split(flat / max(1, norm / self.max_norm), ends[:-1])
        return norm, [part.reshape(shape) for part, shape in zip(parts, self.shapes, strict=True)]
