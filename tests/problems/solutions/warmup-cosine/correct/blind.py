import math


class WarmupCosine:
    def __init__(self, groups, warmup, total, min_ratio, start):
        self.groups = groups
        self.peaks = [group["lr"] for group in groups]
        self.warmup, self.total, self.floor = warmup, total, min_ratio
        self.t = start
        self.write()

    def factor(self):
        if self.t < self.warmup:
            return self.t / self.warmup
        if self.t >= self.total:
            return self.floor
        progress = (self.t - self.warmup) / (self.total - self.warmup)
        return self.floor + (1 - self.floor) * (1 + math.cos(math.pi * progress)) / 2

    def write(self):
        for group, peak in zip(self.groups, self.peaks, strict=True):
            group["lr"] = peak * self.factor()

    def step(self):
        self.t += 1
        self.write()
