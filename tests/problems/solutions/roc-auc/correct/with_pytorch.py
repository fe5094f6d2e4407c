import torch


def roc_auc(labels, scores):
    is_positive = torch.tensor(labels) == 1
    margins = scores[is_positive][:, None] - scores[~is_positive][None, :]
    if margins.numel() == 0:
        return None
    return ((margins > 0).sum() + 0.5 * (margins == 0).sum()) / margins.numel()
