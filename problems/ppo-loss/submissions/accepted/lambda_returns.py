import math


class PPO:
    """Finds the returns first, and clips on one side only, by the sign of the advantage."""

    def __init__(self, gamma, lam, clip, value_coef):
        self.gamma, self.lam, self.clip, self.value_coef = gamma, lam, clip, value_coef

    def estimate(self, rewards, dones, old_values):
        returns = list(map(float, old_values))
        for t in range(len(rewards) - 1, -1, -1):
            future = 0 if dones[t] else (1 - self.lam) * old_values[t + 1] + self.lam * returns[t + 1]
            returns[t] = float(rewards[t] + self.gamma * future)
        returns.pop()
        return [each - float(old_values[t]) for t, each in enumerate(returns)], returns

    def loss(self, logp, old_logp, values, advantages, returns):
        total, d_logp, d_values, steps = 0, [], [], len(logp)
        for t, advantage in enumerate(advantages):
            ratio, error = math.exp(logp[t] - old_logp[t]), float(values[t]) - returns[t]
            held = min(ratio, 1 + self.clip) if advantage > 0 else max(ratio, 1 - self.clip)
            total += self.value_coef * error * error - held * advantage
            d_logp.append(-ratio * advantage / steps if held == ratio else 0.0)
            d_values.append(2 * self.value_coef * error / steps)
        return total / steps, d_logp, d_values
