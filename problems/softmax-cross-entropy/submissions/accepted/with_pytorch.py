import torch


def cross_entropy(logits, labels):
    logits.requires_grad_()
    loss = torch.nn.functional.cross_entropy(logits, torch.tensor(labels))
    loss.backward()
    return loss, logits.grad
