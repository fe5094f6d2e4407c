import math

import numpy as np

SCALE, CUBIC = math.sqrt(2 / math.pi), 0.044715


class ReLU:
    def forward(self, x):
        self.x = x
        return np.maximum(x, 0)

    def backward(self, grad):
        return grad * (self.x > 0)


class SiLU:
    def forward(self, x):
        self.x = x
        self.gate = np.exp(-np.logaddexp(0, -x))
        return x * self.gate

    def backward(self, grad):
        gate_slope = self.gate * (1 - self.gate)
        return grad * (self.gate + self.x * gate_slope)


class GELU:
    def forward(self, x):
        self.x = x
        self.cdf = (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2
        return x * self.cdf

    def backward(self, grad):
        density = np.exp(-(self.x**2) / 2) / math.sqrt(2 * math.pi)
        return grad * (self.cdf + self.x * density)


class TanhGELU:
    def forward(self, x):
        self.x = x
        self.tanh = np.tanh(SCALE * (x + CUBIC * x**3))
        return x * (1 + self.tanh) / 2

    def backward(self, grad):
        tanh_slope = (1 - self.tanh**2) * SCALE * (1 + 3 * CUBIC * self.x**2)
        return grad * (1 + self.tanh + self.x * tanh_slope) / 2
