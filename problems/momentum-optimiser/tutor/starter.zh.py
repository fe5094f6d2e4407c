class SGD:
    def __init__(self, params, lr, momentum, dampening, weight_decay, nesterov):
        """params: 列表，每项是形状为 (n,) 的数组。"""
        self.params = params
        self.lr = lr

    def step(self, grads):
        """grads: 每个参数的梯度或 None。原地更新参数。"""

    def state_dict(self):
        """返回新的优化器继续训练所需的状态。"""

    def load_state_dict(self, state):
        """恢复 state_dict 返回的状态。"""
