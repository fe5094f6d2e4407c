import math
import sys

tokens = iter(sys.stdin.read().split())


def read_ints(count):
    return [int(next(tokens)) for _ in range(count)]


def read_matrix(rows, columns):
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


def read_layer(outputs, inputs):
    weights = read_matrix(outputs, inputs)
    biases = [float(next(tokens)) for _ in range(outputs)]
    return weights, biases


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def linear(layer, values):
    weights, biases = layer
    return [bias + dot(row, values) for row, bias in zip(weights, biases, strict=True)]


def softmax(logits):
    # Shifting the logits leaves the result unchanged and keeps exp in range.
    top = max(logits)
    exps = [math.exp(logit - top) for logit in logits]
    return [e / sum(exps) for e in exps]


def convolve(layer, x, k):
    length, width = len(x), len(x[0])
    rows = []
    for t in range(length + 1):
        positions = [t + tap - k // 2 for tap in range(k)]
        window = [x[p] if 0 <= p < length else [0.0] * width for p in positions]
        # Laid out in the order of the weights, a window makes the convolution a linear layer.
        flat = [window[tap][channel] for channel in range(width) for tap in range(k)]
        rows.append(linear(layer, flat))
    return rows


def fuse(gate, fine, coarse):
    a, b = softmax(linear(gate, fine + coarse))
    return [a * f + b * c for f, c in zip(fine, coarse, strict=True)]


def show(values):
    # A tiny negative value would otherwise print as -0.0000.
    return " ".join("0.0000" if abs(value) < 0.00005 else f"{value:.4f}" for value in values)


def classify(head, features):
    logits = linear(head, features)
    label = 1 if logits[1] > logits[0] else 0
    return f"{label} {show(softmax(logits))}"


def two_windows():
    batch, length, width = read_ints(3)
    samples = [read_matrix(length, width) for _ in range(batch)]
    small = read_layer(width, 2 * width)
    large = read_layer(width, 4 * width)
    gate = read_layer(2, 2 * width)

    for x in samples:
        for fine, coarse in zip(convolve(small, x, 2), convolve(large, x, 4), strict=True):
            print(show(fuse(gate, fine, coarse)))


def sentence_classifier():
    batch, length, width, vocabulary = read_ints(4)
    sentences = [read_ints(length) for _ in range(batch)]
    embedding = read_matrix(vocabulary, width)
    small = read_layer(width, 2 * width)
    gate = read_layer(2, 2 * width)
    location = read_layer(2, width)
    action = read_layer(2, width)

    for sentence in sentences:
        x = [embedding[token] for token in sentence]
        mean = [sum(column) / length for column in zip(*x, strict=True)]
        fused = [fuse(gate, fine, mean) for fine in convolve(small, x, 2)]
        pooled = [max(column) for column in zip(*fused, strict=True)]
        for row in fused:
            print(show(row))
        print(classify(location, pooled))
        print(classify(action, fused[-1]))


if __name__ == "__main__":
    if next(tokens) == "1":
        two_windows()
    else:
        sentence_classifier()
