class Linear:
    def __init__(self, weight):
        self.weight = weight

    def forward(self, x):
        self.x = x
        return x @ self.weight.T

    def backward(self, grad):
        self.grad = grad.T @ self.x
        return grad @ self.weight
