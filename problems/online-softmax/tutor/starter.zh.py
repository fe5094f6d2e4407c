class OnlineSoftmax:
    def __init__(self, n, d):
        """设置 self.maximum: (n,)、self.total: (n,) 和 self.weighted: (n, d)。"""

    def update(self, scores, values):
        """scores: (n, b)，values: (b, d)"""

    def result(self):
        """返回 output: (n, d) 和 logsumexp: (n,)。"""
