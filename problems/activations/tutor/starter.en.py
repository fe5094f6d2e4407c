class ReLU:
    def forward(self, x):
        """x: (n, d) -> (n, d)"""

    def backward(self, grad):
        """From the gradient of the output to that of the input."""


class SiLU:
    def forward(self, x): ...

    def backward(self, grad): ...


class GELU:
    def forward(self, x): ...

    def backward(self, grad): ...


class TanhGELU:
    def forward(self, x): ...

    def backward(self, grad): ...
