class PPO:
    def __init__(self, gamma, lam, clip, value_coef):
        self.gamma, self.lam, self.clip, self.value_coef = gamma, lam, clip, value_coef

    def estimate(self, rewards, dones, old_values):
        """rewards and dones: (T,), old_values: (T + 1,). Returns advantages and returns: (T,)."""

    def loss(self, logp, old_logp, values, advantages, returns):
        """Each argument: (T,). Returns the loss, d_logp: (T,) and d_values: (T,)."""
