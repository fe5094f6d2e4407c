class OnlineSoftmax:
    def __init__(self, n, d):
        """Sets self.maximum: (n,), self.total: (n,) and self.weighted: (n, d)."""

    def update(self, scores, values):
        """scores: (n, b), values: (b, d)"""

    def result(self):
        """Returns output: (n, d) and logsumexp: (n,)."""
