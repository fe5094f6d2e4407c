import numpy as np


class PPO:
    def __init__(self, gamma, lam, clip, value_coef):
        self.gamma, self.lam, self.clip, self.value_coef = gamma, lam, clip, value_coef

    def estimate(self, rewards, dones, old_values):
        advantages = np.zeros(len(rewards))
        following = 0.0
        for t in reversed(range(len(rewards))):
            alive = 1 - dones[t]
            delta = rewards[t] + self.gamma * alive * old_values[t + 1] - old_values[t]
            following = delta + self.gamma * self.lam * alive * following
            advantages[t] = following
        return advantages, advantages + old_values[:-1]

    def loss(self, logp, old_logp, values, advantages, returns):
        steps = len(logp)
        ratio = np.exp(logp - old_logp)
        plain = ratio * advantages
        clipped = np.clip(ratio, 1 - self.clip, 1 + self.clip) * advantages
        error = values - returns
        loss = -np.minimum(plain, clipped).mean() + self.value_coef * (error**2).mean()
        d_logp = -np.where(plain <= clipped, plain, 0) / steps
        return loss, d_logp, 2 * self.value_coef * error / steps
