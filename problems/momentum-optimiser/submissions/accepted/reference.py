class SGD:
    def __init__(self, params, lr, momentum, dampening, weight_decay, nesterov):
        self.params, self.lr = params, lr
        self.momentum, self.dampening = momentum, dampening
        self.weight_decay, self.nesterov = weight_decay, nesterov
        self.velocities = {}

    def step(self, grads):
        for index, (param, grad) in enumerate(zip(self.params, grads, strict=True)):
            if grad is None:
                continue
            # This makes a new array, which the caller's next gradient cannot overwrite.
            decayed = grad + self.weight_decay * param
            if index in self.velocities:
                velocity = self.momentum * self.velocities[index] + (1 - self.dampening) * decayed
            else:
                velocity = decayed
            self.velocities[index] = velocity
            direction = decayed + self.momentum * velocity if self.nesterov else velocity
            param -= self.lr * direction

    def state_dict(self):
        return dict(self.velocities)

    def load_state_dict(self, state):
        self.velocities = dict(state)
