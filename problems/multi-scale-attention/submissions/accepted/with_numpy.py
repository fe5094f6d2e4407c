import numpy as np


def read_ints():
    return [int(token) for token in input().split()]


def read_matrix(rows):
    return np.array([input().split() for _ in range(rows)], dtype=np.float64)


def read_layer(outputs):
    return read_matrix(outputs), read_matrix(1)[0]


def linear(layer, values):
    weights, biases = layer
    return values @ weights.T + biases


def softmax(logits):
    exps = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exps / exps.sum(axis=-1, keepdims=True)


def convolve(layer, x, k):
    padded = np.pad(x, ((0, 0), (k // 2, k // 2), (0, 0)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, k, axis=1)  # sample, row, channel, tap
    return linear(layer, windows.reshape(*windows.shape[:2], -1))


def fuse(gate, fine, coarse):
    shares = softmax(linear(gate, np.concatenate([fine, coarse], axis=-1)))
    return shares[..., :1] * fine + shares[..., 1:] * coarse


def show(values):
    return " ".join("0.0000" if abs(value) < 0.00005 else f"{value:.4f}" for value in values.tolist())


def two_windows():
    batch, length, width = read_ints()
    x = read_matrix(batch * length).reshape(batch, length, width)
    fine = convolve(read_layer(width), x, 2)
    coarse = convolve(read_layer(width), x, 4)
    for row in fuse(read_layer(2), fine, coarse).reshape(-1, width):
        print(show(row))


def sentence_classifier():
    batch, _, width, vocabulary = read_ints()
    ids = np.array([read_ints() for _ in range(batch)])
    x = read_matrix(vocabulary)[ids]
    fine = convolve(read_layer(width), x, 2)
    coarse = np.broadcast_to(x.mean(axis=1, keepdims=True), fine.shape)
    gate, location, action = read_layer(2), read_layer(2), read_layer(2)
    for fused in fuse(gate, fine, coarse):
        for row in fused:
            print(show(row))
        for logits in linear(location, fused.max(axis=0)), linear(action, fused[-1]):
            print(logits.argmax(), show(softmax(logits)))


if read_ints() == [1]:
    two_windows()
else:
    sentence_classifier()
