class Value:
    def __init__(self, data):
        self.data = data
        self.grad = 0.0

    # Add +, -, *, /, ** and negation, and the methods relu, tanh, exp and log.

    def backward(self):
        """Sets the grad of this node, and of all that it was computed from."""
