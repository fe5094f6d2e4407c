"""The order of creation is already topological, so a tape of closures needs no search."""

import math

TAPE = []


def record(data, *pulls):
    out = Value(data)

    def step():
        for operand, pull in pulls:
            operand.grad += pull(out.grad)

    TAPE.append(step)
    return out


def lift(x):
    return x if isinstance(x, Value) else Value(float(x))


class Value:
    def __init__(self, data):
        self.data, self.grad = data, 0

    def __add__(self, other):
        other = lift(other)
        return record(self.data + other.data, (self, float), (other, float))

    def __mul__(self, other):
        other = lift(other)
        pulls = (self, lambda g: g * other.data), (other, lambda g: g * self.data)
        return record(self.data * other.data, *pulls)

    def __pow__(self, k):
        return record(self.data**k, (self, lambda g: g * k * self.data ** (k - 1)))

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __truediv__(self, other):
        return self * other**-1

    def __radd__(self, other):
        return self + other

    def __rmul__(self, other):
        return self * other

    def __rsub__(self, other):
        return -self + other

    def __rtruediv__(self, other):
        return self**-1 * other

    def relu(self):
        return self * (self.data > 0)

    def tanh(self):
        return record(math.tanh(self.data), (self, lambda g: g * (1 - math.tanh(self.data) ** 2)))

    def exp(self):
        return record(math.exp(self.data), (self, lambda g: g * math.exp(self.data)))

    def log(self):
        return record(math.log(self.data), (self, lambda g: g / self.data))

    def backward(self):
        self.grad = 1
        for step in reversed(TAPE):
            step()
