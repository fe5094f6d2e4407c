class WarmupCosine:
    def __init__(self, groups, warmup, total, min_ratio, start):
        """groups: a list of dicts, each with its peak in "lr". Sets the rates of step `start`."""

    def step(self):
        """Moves on one step, and sets each group's "lr"."""
