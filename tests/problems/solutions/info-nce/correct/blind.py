import numpy as np


def log_softmax(z, axis):
    z = z - z.max(axis=axis, keepdims=True)
    return z - np.log(np.exp(z).sum(axis=axis, keepdims=True))


def through_norm(grad, unit, norm):
    return (grad - unit * (grad * unit).sum(axis=1, keepdims=True)) / norm


class InfoNCE:
    def __init__(self, log_scale):
        self.scale = np.exp(log_scale)

    def forward(self, images, texts):
        self.x_norm = np.linalg.norm(images, axis=1, keepdims=True)
        self.y_norm = np.linalg.norm(texts, axis=1, keepdims=True)
        self.x, self.y = images / self.x_norm, texts / self.y_norm
        self.z = self.scale * self.x @ self.y.T
        self.rows, self.columns = log_softmax(self.z, 1), log_softmax(self.z, 0)
        return -np.trace(self.rows + self.columns) / (2 * len(images))

    def backward(self):
        n = len(self.z)
        dz = (np.exp(self.rows) + np.exp(self.columns) - 2 * np.eye(n)) / (2 * n)
        d_images = through_norm(self.scale * dz @ self.y, self.x, self.x_norm)
        d_texts = through_norm(self.scale * dz.T @ self.x, self.y, self.y_norm)
        return d_images, d_texts, (dz * self.z).sum()
