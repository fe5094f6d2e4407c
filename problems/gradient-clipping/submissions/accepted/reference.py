import math


def global_norm(grads):
    return math.sqrt(sum((grad**2).sum() for grad in grads))


def clip(grads, max_norm):
    norm = global_norm(grads)
    factor = max_norm / norm if norm > max_norm else 1
    return [grad * factor for grad in grads]


class Accumulator:
    def __init__(self, steps, max_norm, loss_scale):
        self.steps, self.max_norm, self.loss_scale = steps, max_norm, loss_scale
        self.reset()

    def reset(self):
        self.sums, self.tokens, self.batches = {}, 0, 0

    def add(self, grads, tokens):
        for index, grad in enumerate(grads):
            self.sums[index] = self.sums.get(index, 0) + tokens * grad
        self.tokens += tokens
        self.batches += 1
        return self.flush() if self.batches == self.steps else None

    def flush(self):
        if self.batches == 0:
            return None
        means = [total / (self.loss_scale * self.tokens) for total in self.sums.values()]
        self.reset()
        norm = global_norm(means)
        # One infinity or nan among the values is enough to make the norm one too.
        if not math.isfinite(norm):
            return None
        clipped = clip(means, self.max_norm)
        return norm, clipped
