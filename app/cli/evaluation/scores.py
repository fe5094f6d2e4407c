"""pass@k: the chance that at least one of k samples of a task passes, averaged over the tasks."""

from collections import Counter
from math import comb
from statistics import fmean


def pass_at(k: int, samples: int, passed: int) -> float:
    """The unbiased estimate for one task: the share of all draws of k of its samples that hold a pass."""
    return 1 - comb(samples - passed, k) / comb(samples, k)


class Tally:
    def __init__(self) -> None:
        self.samples: Counter[str] = Counter()
        self.passed: Counter[str] = Counter()

    def count(self, task: str, passed: bool) -> None:
        self.samples[task] += 1
        self.passed[task] += passed

    def pass_at(self, k: int) -> float | None:
        """None if a task has fewer than k samples, since no estimate is then unbiased."""
        if k > min(self.samples.values(), default=0):
            return None
        return fmean(pass_at(k, count, self.passed[task]) for task, count in self.samples.items())
