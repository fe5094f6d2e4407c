import torch


def sampling_probabilities(logits, temperature, k, p):
    values, order = torch.sort(logits / temperature, descending=True, stable=True)
    if k:
        values[k:] = -torch.inf
    if p < 1:
        shares = values.softmax(0)
        values[shares.cumsum(0) - shares >= p] = -torch.inf
    return torch.zeros_like(logits).scatter(0, order, values.softmax(0))
