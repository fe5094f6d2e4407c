class SGD:
    def __init__(self, params, lr, momentum, dampening, weight_decay, nesterov):
        self.params = params
        self.lr = lr
        self.mu, self.tau, self.decay = momentum, dampening, weight_decay
        self.nesterov = nesterov
        self.velocity = [None] * len(params)

    def step(self, grads):
        for i, (p, g) in enumerate(zip(self.params, grads, strict=True)):
            if g is None:
                continue
            d = g + self.decay * p
            v = self.velocity[i]
            v = d if v is None else self.mu * v + (1 - self.tau) * d
            self.velocity[i] = v
            p -= self.lr * (d + self.mu * v if self.nesterov else v)

    def state_dict(self):
        return {"lr": self.lr, "velocity": self.velocity}

    def load_state_dict(self, state):
        self.lr = state["lr"]
        self.velocity = list(state["velocity"])
