import math


def data_of(operand):
    return operand.data if isinstance(operand, Value) else operand


class Value:
    def __init__(self, data, *edges):
        """Each edge is an operand, and the derivative of this node with respect to it."""
        self.data, self.grad = data, 0.0
        self.edges = [(operand, slope) for operand, slope in edges if isinstance(operand, Value)]

    def __add__(self, other):
        return Value(self.data + data_of(other), (self, 1), (other, 1))

    def __sub__(self, other):
        return Value(self.data - data_of(other), (self, 1), (other, -1))

    def __mul__(self, other):
        a, b = self.data, data_of(other)
        return Value(a * b, (self, b), (other, a))

    def __truediv__(self, other):
        a, b = self.data, data_of(other)
        return Value(a / b, (self, 1 / b), (other, -a / b**2))

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other):
        return Value(other - self.data, (self, -1))

    def __rtruediv__(self, other):
        return Value(other / self.data, (self, -other / self.data**2))

    def __pow__(self, k):
        return Value(self.data**k, (self, k * self.data ** (k - 1)))

    def __neg__(self):
        return Value(-self.data, (self, -1))

    def relu(self):
        return Value(max(self.data, 0.0), (self, float(self.data > 0)))

    def tanh(self):
        result = math.tanh(self.data)
        return Value(result, (self, 1 - result**2))

    def exp(self):
        result = math.exp(self.data)
        return Value(result, (self, result))

    def log(self):
        return Value(math.log(self.data), (self, 1 / self.data))

    def backward(self):
        order = operands_first(self)
        self.grad = 1.0
        for node in reversed(order):
            upstream = node.grad
            for operand, slope in node.edges:
                operand.grad += slope * upstream


def operands_first(root):
    order, seen = [], set()

    def visit(node):
        if node not in seen:
            seen.add(node)
            for operand, _ in node.edges:
                visit(operand)
            order.append(node)

    visit(root)
    return order
