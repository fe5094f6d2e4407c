class WarmupCosine:
    def __init__(self, groups, warmup, total, min_ratio, start):
        """groups: 字典的列表，"lr" 是各组的峰值。写入第 start 步的学习率。"""

    def step(self):
        """前进一步，更新各组的 "lr"。"""
