import math


class WarmupCosine:
    def __init__(self, groups, warmup, total, min_ratio, start):
        self.groups = groups
        self.peaks = [group["lr"] for group in groups]
        self.warmup, self.total, self.min_ratio = warmup, total, min_ratio
        self.t = start
        self.write_rates()

    def step(self):
        self.t += 1
        self.write_rates()

    def factor(self, t):
        if t < self.warmup:
            return t / self.warmup
        if t >= self.total:
            return self.min_ratio
        progress = (t - self.warmup) / (self.total - self.warmup)
        cosine = (1 + math.cos(math.pi * progress)) / 2
        return self.min_ratio + (1 - self.min_ratio) * cosine

    def write_rates(self):
        factor = self.factor(self.t)
        rates = [peak * factor for peak in self.peaks]
        for group, rate in zip(self.groups, rates, strict=True):
            group["lr"] = rate
