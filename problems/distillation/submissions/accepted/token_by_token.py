import math


def log_sum_exp(row):
    top = max(row)
    return top + math.log(math.fsum(math.exp(x - top) for x in row))


class DistillationLoss:
    """Writes the divergence as a mean gap between logits, plus a gap between two normalisers."""

    def __init__(self, temperature, alpha):
        self.t, self.alpha = temperature, alpha

    def forward(self, student, teacher, labels):
        t, alpha = self.t, self.alpha
        tokens = [i for i, label in enumerate(labels) if label >= 0]
        loss, self.grad = 0.0, [[0.0] * len(row) for row in student]
        for i in tokens:
            z, w = list(map(float, student[i])), list(map(float, teacher[i]))
            plain, own, taught = (log_sum_exp([x / by for x in row]) for row, by in ((z, 1), (z, t), (w, t)))
            loss += alpha * t * t * (own - taught) + (1 - alpha) * (plain - z[labels[i]])
            for c in range(len(z)):
                p, q = math.exp(w[c] / t - taught), math.exp(z[c] / t - own)
                loss += alpha * t * p * (w[c] - z[c])
                miss = math.exp(z[c] - plain) - (c == labels[i])
                self.grad[i][c] = (alpha * t * (q - p) + (1 - alpha) * miss) / len(tokens)
        return loss / len(tokens) if tokens else 0.0

    def backward(self):
        return self.grad
