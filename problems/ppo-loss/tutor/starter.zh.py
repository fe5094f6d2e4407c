class PPO:
    def __init__(self, gamma, lam, clip, value_coef):
        self.gamma, self.lam, self.clip, self.value_coef = gamma, lam, clip, value_coef

    def estimate(self, rewards, dones, old_values):
        """rewards 和 dones: (T,)，old_values: (T + 1,)。返回优势和回报: (T,)。"""

    def loss(self, logp, old_logp, values, advantages, returns):
        """各参数: (T,)。返回损失、d_logp: (T,) 和 d_values: (T,)。"""
