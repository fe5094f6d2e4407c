import math


class InfoNCE:
    """Takes the 2n choices one at a time, and differentiates each cosine directly."""

    def __init__(self, log_scale):
        self.scale = math.exp(log_scale)

    def forward(self, images, texts):
        n, d = len(images), len(images[0])
        sides = [[list(map(float, row)) for row in rows] for rows in (images, texts)]
        self.grads = [[[0.0] * d for _ in range(n)] for _ in sides]
        loss = self.d_log_scale = 0.0
        for side in (0, 1):
            for i, x in enumerate(sides[side]):
                others = sides[1 - side]
                dots = [sum(a * b for a, b in zip(x, y, strict=True)) for y in others]
                cosines = [dots[j] / math.hypot(*x) / math.hypot(*others[j]) for j in range(n)]
                weights = [math.exp(self.scale * (cosine - max(cosines))) for cosine in cosines]
                loss += (math.log(sum(weights)) + self.scale * (max(cosines) - cosines[i])) / (2 * n)
                for j, y in enumerate(others):
                    slope = self.scale * (weights[j] / sum(weights) - (i == j)) / (2 * n)
                    self.d_log_scale += slope * cosines[j]
                    for p, q, grad in ((x, y, self.grads[side][i]), (y, x, self.grads[1 - side][j])):
                        length, other = math.hypot(*p), math.hypot(*q)
                        for k in range(d):
                            grad[k] += slope * (q[k] / other - cosines[j] * p[k] / length) / length
        return loss

    def backward(self):
        return *self.grads, self.d_log_scale
