import numpy as np


class PPO:
    def __init__(self, gamma, lam, clip, value_coef):
        self.gamma, self.lam, self.clip, self.value_coef = gamma, lam, clip, value_coef

    def estimate(self, rewards, dones, old_values):
        alive = 1 - dones
        deltas = rewards + self.gamma * alive * old_values[1:] - old_values[:-1]
        advantages, following = np.zeros(len(rewards)), 0
        for t in reversed(range(len(rewards))):
            following = deltas[t] + self.gamma * self.lam * alive[t] * following
            advantages[t] = following
        returns = advantages + old_values[:-1]
        return advantages, returns

    def loss(self, logp, old_logp, values, advantages, returns):
        steps = len(logp)
        ratios = np.exp(logp - old_logp)
        plain = ratios * advantages
        clipped = np.clip(ratios, 1 - self.clip, 1 + self.clip) * advantages
        objective = np.minimum(plain, clipped)
        errors = values - returns
        loss = -objective.mean() + self.value_coef * (errors**2).mean()
        # Where the clipped term is strictly smaller, it is a constant.
        d_logp = np.where(plain <= clipped, -plain, 0) / steps
        d_values = 2 * self.value_coef * errors / steps
        return loss, d_logp, d_values
