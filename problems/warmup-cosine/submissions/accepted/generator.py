import math
from itertools import chain, repeat


class WarmupCosine:
    """Chains the three phases, and writes the decay as the square of a sine of the steps that are left."""

    def __init__(self, groups, warmup, total, min_ratio, start):
        self.pairs = [(group, group["lr"]) for group in groups]
        angles = (math.pi / 2 * left / (total - warmup) for left in range(total - max(start, warmup), 0, -1))
        self.factors = chain(
            (t / warmup for t in range(start, warmup)),
            (min_ratio + (1 - min_ratio) * math.sin(angle) ** 2 for angle in angles),
            repeat(min_ratio),
        )
        self.step()

    def step(self):
        factor = next(self.factors)
        for group, peak in self.pairs:
            group["lr"] = factor * peak
