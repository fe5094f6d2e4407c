from math import exp, inf, log


class OnlineSoftmax:
    def __init__(self, n, d):
        self.maximum, self.total, self.weighted = [-inf] * n, [0.0] * n, [[0.0] * d for _ in range(n)]

    def update(self, scores, values):
        for i, row in enumerate(scores.tolist()):
            for score, value in zip(row, values.tolist(), strict=True):
                if score == -inf:
                    continue
                top = max(score, self.maximum[i])
                old, new = exp(self.maximum[i] - top), exp(score - top)
                self.maximum[i], self.total[i] = top, old * self.total[i] + new
                self.weighted[i] = [old * a + new * b for a, b in zip(self.weighted[i], value, strict=True)]

    def result(self):
        output = [[each / (self.total[i] or 1) for each in row] for i, row in enumerate(self.weighted)]
        return output, [top + log(self.total[i] or 1) for i, top in enumerate(self.maximum)]
