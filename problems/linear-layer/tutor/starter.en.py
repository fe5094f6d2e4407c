class Linear:
    def __init__(self, weight, bias):
        """weight: (m, d), bias: (m,) or None. Sets self.grad_weight and self.grad_bias."""

    def forward(self, x):
        """x: (..., d) -> (..., m)"""

    def backward(self, grad):
        """grad: (..., m) -> (..., d). Adds to self.grad_weight and self.grad_bias."""
