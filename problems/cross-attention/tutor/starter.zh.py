class CrossAttention:
    def __init__(self, wq, wk, wv):
        """wq: (D, d)，wk: (E, d)，wv: (E, c)"""

    def forward(self, x, memory, length):
        """x: (T, D)，memory: (S, E) -> (T, c)"""

    def backward(self, grad):
        """grad: (T, c)。返回 dx、dmemory、dwq、dwk、dwv。"""
