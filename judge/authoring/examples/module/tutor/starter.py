class Linear:
    def __init__(self, weight):
        """weight: (m, d)"""

    def forward(self, x):
        """x: (n, d) -> (n, m)"""

    def backward(self, grad):
        """grad: (n, m) -> (n, d), and sets self.grad: (m, d)"""
