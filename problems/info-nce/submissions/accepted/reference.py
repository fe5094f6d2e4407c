import numpy as np


def normalise(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def normalise_backward(rows, grad):
    unit = normalise(rows)
    across = grad - unit * (grad * unit).sum(axis=1, keepdims=True)
    return across / np.linalg.norm(rows, axis=1, keepdims=True)


def log_softmax(logits, axis):
    shifted = logits - logits.max(axis=axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True))


class InfoNCE:
    def __init__(self, log_scale):
        self.scale = np.exp(log_scale)

    def forward(self, images, texts):
        u, v = normalise(images), normalise(texts)
        logits = self.scale * u @ v.T
        by_row, by_column = log_softmax(logits, 1), log_softmax(logits, 0)
        self.saved = images, texts, u, v, logits, by_row, by_column
        return -np.trace(by_row + by_column) / (2 * len(images))

    def backward(self):
        images, texts, u, v, logits, by_row, by_column = self.saved
        n = len(images)
        d_logits = (np.exp(by_row) + np.exp(by_column) - 2 * np.eye(n)) / (2 * n)
        d_cosines = self.scale * d_logits
        d_images = normalise_backward(images, d_cosines @ v)
        d_texts = normalise_backward(texts, d_cosines.T @ u)
        d_log_scale = (d_logits * logits).sum()
        return d_images, d_texts, d_log_scale
