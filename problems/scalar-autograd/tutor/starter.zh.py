class Value:
    def __init__(self, data):
        self.data = data
        self.grad = 0.0

    # 补上 +、-、*、/、** 和取负，以及 relu、tanh、exp、log 方法。

    def backward(self):
        """求出本节点以及参与计算它的所有节点的 grad。"""
