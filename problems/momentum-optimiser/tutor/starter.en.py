class SGD:
    def __init__(self, params, lr, momentum, dampening, weight_decay, nesterov):
        """params: a list of arrays of shape (n,)."""
        self.params = params
        self.lr = lr

    def step(self, grads):
        """grads: an array or None for each parameter. Updates the parameters in place."""

    def state_dict(self):
        """Returns what a new optimiser needs in order to go on."""

    def load_state_dict(self, state):
        """Restores what state_dict returned."""
