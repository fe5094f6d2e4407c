"""Each activation is x times a gate, so one class serves, given the gate and its slope at a number."""

from math import exp, pi, sqrt
from statistics import NormalDist


def logistic(z):
    small = exp(-abs(z))
    return (1 if z > 0 else small) / (1 + small), small / (1 + small) ** 2


class Gated:
    def forward(self, x):
        self.rows = [[(each, *self.gate(each)) for each in map(float, row)] for row in x]
        return [[each * gate for each, gate, _ in row] for row in self.rows]

    def backward(self, grad):
        return [
            [float(grad[i][j]) * (gate + x * slope) for j, (x, gate, slope) in enumerate(row)]
            for i, row in enumerate(self.rows)
        ]


class ReLU(Gated):
    def gate(self, x):
        return float(x > 0), 0


class SiLU(Gated):
    def gate(self, x):
        return logistic(x)


class GELU(Gated):
    def gate(self, x):
        return NormalDist().cdf(x), NormalDist().pdf(x)


class TanhGELU(Gated):
    def gate(self, x):
        gate, slope = logistic(sqrt(8 / pi) * x * (1 + 0.044715 * x * x))
        return gate, slope * sqrt(8 / pi) * (1 + 0.134145 * x * x)
