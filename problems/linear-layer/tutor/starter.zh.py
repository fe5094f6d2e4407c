class Linear:
    def __init__(self, weight, bias):
        """weight: (m, d)，bias: (m,) 或 None。设置 self.grad_weight 和 self.grad_bias。"""

    def forward(self, x):
        """x: (..., d) -> (..., m)"""

    def backward(self, grad):
        """grad: (..., m) -> (..., d)，并累加 self.grad_weight 和 self.grad_bias。"""
