class DistillationLoss:
    def __init__(self, temperature, alpha):
        self.temperature, self.alpha = temperature, alpha

    def forward(self, student, teacher, labels):
        """student 和 teacher: (n, C)，labels: n 个整数的列表。返回损失。"""

    def backward(self):
        """返回学生 logits 的梯度: (n, C)。"""
