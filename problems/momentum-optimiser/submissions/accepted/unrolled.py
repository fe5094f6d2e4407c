class SGD:
    """Keeps every gradient, and sums them with their weights in place of a running velocity."""

    def __init__(self, params, lr, momentum, dampening, weight_decay, nesterov):
        self.params, self.lr = params, lr
        self.options = momentum, dampening, weight_decay, nesterov
        self.seen = [[] for _ in params]

    def step(self, grads):
        momentum, dampening, decay, nesterov = self.options
        for param, grad, seen in zip(self.params, grads, self.seen, strict=True):
            if grad is None:
                continue
            seen.append([float(g + decay * p) for g, p in zip(grad, param, strict=True)])
            weights = [momentum**age * (1 - dampening) for age in range(len(seen) - 1)]
            weights.append(momentum ** (len(seen) - 1))
            for j in range(len(param)):
                velocity = sum(weight * row[j] for weight, row in zip(weights, reversed(seen), strict=True))
                param[j] -= self.lr * (seen[-1][j] + momentum * velocity if nesterov else velocity)

    def state_dict(self):
        return self.seen

    def load_state_dict(self, state):
        self.seen = state
