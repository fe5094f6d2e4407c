import numpy as np

PADDING = -100


def log_softmax(logits):
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


class DistillationLoss:
    def __init__(self, temperature, alpha):
        self.temperature, self.alpha = temperature, alpha

    def forward(self, student, teacher, labels):
        temperature, alpha = self.temperature, self.alpha
        labels = np.array(labels)[:, None]
        kept = labels != PADDING
        count = max(kept.sum(), 1)
        targets = labels == np.arange(student.shape[1])

        log_p = log_softmax(teacher / temperature)
        log_q = log_softmax(student / temperature)
        log_plain = log_softmax(student)
        p, q = np.exp(log_p), np.exp(log_q)
        soft = (kept * p * (log_p - log_q)).sum() / count
        hard = -(targets * log_plain).sum() / count

        d_soft = temperature * (q - p)
        d_hard = np.exp(log_plain) - targets
        self.grad = kept * (alpha * d_soft + (1 - alpha) * d_hard) / count
        return alpha * temperature**2 * soft + (1 - alpha) * hard

    def backward(self):
        return self.grad
