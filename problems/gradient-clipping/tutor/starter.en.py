class Accumulator:
    def __init__(self, steps, max_norm, loss_scale):
        """A window holds `steps` micro-batches."""

    def add(self, grads, tokens):
        """grads: a list of arrays. Returns (norm, grads) or None."""

    def flush(self):
        """Closes the window. Returns (norm, grads) or None."""
