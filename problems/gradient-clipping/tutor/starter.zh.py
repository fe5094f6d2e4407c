class Accumulator:
    def __init__(self, steps, max_norm, loss_scale):
        """一个窗口有 steps 个微批次。"""

    def add(self, grads, tokens):
        """grads: 数组的列表。返回 (norm, grads) 或 None。"""

    def flush(self):
        """结算窗口。返回 (norm, grads) 或 None。"""
