import math

import numpy as np


class Layer:
    def backward(self, grad):
        return grad * self.slope


class ReLU(Layer):
    def forward(self, x):
        self.slope = x > 0
        return np.maximum(x, 0)


class SiLU(Layer):
    def forward(self, x):
        s = 1 / (1 + np.exp(-x))
        self.slope = s + x * s * (1 - s)
        return x * s


class GELU(Layer):
    def forward(self, x):
        cdf = (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2
        self.slope = cdf + x * np.exp(-x * x / 2) / math.sqrt(2 * math.pi)
        return x * cdf


class TanhGELU(Layer):
    def forward(self, x):
        c = math.sqrt(2 / math.pi)
        t = np.tanh(c * (x + 0.044715 * x**3))
        self.slope = (1 + t) / 2 + x / 2 * (1 - t * t) * c * (1 + 3 * 0.044715 * x * x)
        return x / 2 * (1 + t)
