class DistillationLoss:
    def __init__(self, temperature, alpha):
        self.temperature, self.alpha = temperature, alpha

    def forward(self, student, teacher, labels):
        """student and teacher: (n, C), labels: a list of n integers. Returns the loss."""

    def backward(self):
        """Returns the gradient of the student's logits: (n, C)."""
