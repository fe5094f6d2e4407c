"""The whole batch at once in PyTorch's (B, D, L) layout, with the softmax taken through logaddexp."""

import sys

import numpy as np


def load(rows):
    return np.loadtxt([sys.stdin.readline() for _ in range(rows)], ndmin=2, dtype=np.float64)


def conv(x, k):
    weight, bias = load(D).reshape(D, D, k), load(1)
    padded = np.zeros((B, D, L + k), dtype=x.dtype)
    padded[:, :, k // 2 : k // 2 + L] = x
    windows = padded[:, :, np.arange(L + 1)[:, None] + np.arange(k)]
    return np.einsum("oir,bitr->bot", weight, windows) + bias.T


def linear_softmax(x):
    z = np.einsum("ci,bit->bct", load(2), x) + load(1).T
    return np.exp(z - np.logaddexp(z[:, :1], z[:, 1:]))


mode = int(sys.stdin.readline())
B, L, D, *V = map(int, sys.stdin.readline().split())
if mode == 1:
    x = load(B * L).reshape(B, L, D).transpose(0, 2, 1)
    fine, coarse = conv(x, 2), conv(x, 4)
else:
    ids = load(B).astype(int)
    x = load(*V)[ids].transpose(0, 2, 1)
    fine, coarse = conv(x, 2), x.mean(axis=2, keepdims=True).repeat(L + 1, axis=2)

gate = linear_softmax(np.concatenate([fine, coarse], axis=1))
fused = np.einsum("bst,sbdt->bdt", gate, np.stack([fine, coarse]))
features = [fused.max(axis=2, keepdims=True), fused[:, :, L:]] if mode == 2 else []
heads = [linear_softmax(each)[:, :, 0] for each in features]

for b in range(B):
    for row in fused[b].T.tolist():
        print(*(f"{v:z.4f}" for v in row))
    for p in heads:
        print(p[b].argmax(), f"{p[b, 0]:.4f} {p[b, 1]:.4f}")
