class ReLU:
    def forward(self, x):
        """x: (n, d) -> (n, d)"""

    def backward(self, grad):
        """由输出的梯度求输入的梯度。"""


class SiLU:
    def forward(self, x): ...

    def backward(self, grad): ...


class GELU:
    def forward(self, x): ...

    def backward(self, grad): ...


class TanhGELU:
    def forward(self, x): ...

    def backward(self, grad): ...
