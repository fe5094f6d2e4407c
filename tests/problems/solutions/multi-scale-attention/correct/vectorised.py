"""numpy, one sample at a time, with a matrix product for each tap."""

import sys

import numpy as np

data = np.array(sys.stdin.read().split(), dtype=float)
cursor = 0


def take(*shape):
    global cursor
    start, cursor = cursor, cursor + int(np.prod(shape))
    return data[start:cursor].reshape(shape)


def conv1d(x, weight, bias):
    k = weight.shape[2]
    padded = np.pad(x, [(k // 2, k // 2), (0, 0)])
    count = len(x) + 1
    return sum(padded[r : r + count] @ weight[:, :, r].T for r in range(k)) + bias


def softmax(z):
    e = np.exp(z - np.max(z, axis=-1, keepdims=True))
    return e / np.sum(e, axis=-1, keepdims=True)


def mix(fine, coarse):
    g = softmax(np.hstack([fine, coarse]) @ gate_w.T + gate_b)
    return g[:, [0]] * fine + g[:, [1]] * coarse


def text(row):
    return " ".join(f"{v:.4f}" for v in np.where(np.abs(row) < 5e-5, 0.0, row))


def predict(weight, bias, features):
    p = softmax(weight @ features + bias)
    print(np.argmax(p), text(p))


mode, B, L, D = take(4).astype(int)
if mode == 1:
    batch = take(B, L, D)
    w2, b2 = take(D, D, 2), take(D)
    w4, b4 = take(D, D, 4), take(D)
    gate_w, gate_b = take(2, 2 * D), take(2)
    for x in batch:
        print("\n".join(map(text, mix(conv1d(x, w2, b2), conv1d(x, w4, b4)))))
else:
    (V,) = take(1).astype(int)
    ids = take(B, L).astype(int)
    table = take(V, D)
    w2, b2 = take(D, D, 2), take(D)
    gate_w, gate_b = take(2, 2 * D), take(2)
    loc_w, loc_b, act_w, act_b = take(2, D), take(2), take(2, D), take(2)
    for x in table[ids]:
        local = conv1d(x, w2, b2)
        fused = mix(local, np.tile(x.mean(axis=0), (len(local), 1)))
        print("\n".join(map(text, fused)))
        predict(loc_w, loc_b, fused.max(axis=0))
        predict(act_w, act_b, fused[-1])
