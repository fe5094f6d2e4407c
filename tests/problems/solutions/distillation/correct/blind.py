import numpy as np


def log_softmax(z):
    z = z - z.max(axis=1, keepdims=True)
    return z - np.log(np.exp(z).sum(axis=1, keepdims=True))


class DistillationLoss:
    def __init__(self, temperature, alpha):
        self.temperature, self.alpha = temperature, alpha

    def forward(self, student, teacher, labels):
        t, alpha = self.temperature, self.alpha
        kept = [i for i, label in enumerate(labels) if label != -100]
        self.grad = np.zeros(student.shape)
        if not kept:
            return 0.0
        log_p, log_q = log_softmax(teacher[kept] / t), log_softmax(student[kept] / t)
        log_hard = log_softmax(student[kept])
        onehot = np.eye(student.shape[1])[[labels[i] for i in kept]]
        p, q = np.exp(log_p), np.exp(log_q)
        soft = (p * (log_p - log_q)).sum()
        hard = -(onehot * log_hard).sum()
        grad = alpha * t * (q - p) + (1 - alpha) * (np.exp(log_hard) - onehot)
        self.grad[kept] = grad / len(kept)
        return (alpha * t * t * soft + (1 - alpha) * hard) / len(kept)

    def backward(self):
        return self.grad
