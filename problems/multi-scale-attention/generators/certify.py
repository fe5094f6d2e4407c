"""Decides whether every correct double-precision program prints the same digits.

Inputs are integers that count ten-thousandths, so the convolutions are exact. What follows them is taken
to 28 significant digits. Each value carries a bound on how far a program in doubles can be from it. With
u = 2**-53, in any order of summation:

    a sum of n products   (n + 8) * u * sum|terms|, plus sum |weight| * (error of the input)
    a softmax of two      2 * p0 * p1 * (error of the difference of the logits) + 8 * u
    a maximum             the largest error among its arguments

The softmax bound is twice the first-order one, which is ample for errors far below 1.
"""

from decimal import Decimal
from operator import mul
from typing import NamedTuple

UNIT = 10_000
ROUNDOFF = Decimal(2) ** -53
MARGIN = Decimal("1e-9")
LOGIT_MARGIN = Decimal("1e-6")
HALF = Decimal("0.5")


class Unfair(Exception):
    """Correct programs could disagree on this input."""


class Layer(NamedTuple):
    weights: list[list[int]]
    biases: list[int]


class Bounded(NamedTuple):
    value: Decimal
    error: Decimal


class Trace(NamedTuple):
    """What a forward pass met, so that a recipe can insist on the situation it is there for."""

    outputs: list[Decimal]
    gate_logits: list[tuple[Decimal, Decimal]]
    head_logits: list[tuple[Decimal, Decimal]]


def convolve(layer, x, k):
    width = len(x[0])
    padding = [[0] * width] * (k // 2)
    padded = padding + x + padding
    rows = []
    for t in range(len(x) + 1):
        window = [padded[t + tap][channel] for channel in range(width) for tap in range(k)]
        row = []
        for weights, bias in zip(*layer, strict=True):
            terms = [bias * UNIT, *map(mul, weights, window)]
            error = (len(terms) + 8) * sum(map(abs, terms)) * ROUNDOFF
            row.append(Bounded(Decimal(sum(terms)) / UNIT**2, error / UNIT**2))
        rows.append(row)
    return rows


def mean(column):
    error = (len(column) + 8) * sum(map(abs, column)) * ROUNDOFF
    return Bounded(Decimal(sum(column)) / (len(column) * UNIT), error / (len(column) * UNIT))


def maximum(column):
    return Bounded(max(each.value for each in column), max(each.error for each in column))


def linear(layer, inputs):
    values, errors = zip(*inputs, strict=True)
    logits = []
    for weights, bias in zip(*layer, strict=True):
        terms = [bias, *map(mul, weights, values)]
        inherited = sum(map(mul, map(abs, weights), errors))
        error = (len(terms) + 8) * sum(map(abs, terms)) * ROUNDOFF + inherited
        logits.append(Bounded(sum(terms) / UNIT, error / UNIT))
    return logits


def softmax(z0, z1):
    gap = z1.value - z0.value
    gap_error = z0.error + z1.error + abs(gap) * ROUNDOFF
    p0, p1 = 1 / (1 + gap.exp()), 1 / (1 + (-gap).exp())
    error = 2 * p0 * p1 * gap_error + 8 * ROUNDOFF
    return Bounded(p0, error), Bounded(p1, error)


def check_rounding(output):
    if abs(abs(output.value) * UNIT % 1 - HALF) / UNIT <= MARGIN + output.error:
        raise Unfair("an output is near a rounding boundary")


def fuse(gate, fine, coarse, trace):
    z0, z1 = linear(gate, fine + coarse)
    a, b = softmax(z0, z1)
    row = []
    for f, c in zip(fine, coarse, strict=True):
        size = abs(f.value) + abs(c.value)
        error = a.value * f.error + b.value * c.error + (a.error + 4 * ROUNDOFF) * size
        output = Bounded(a.value * f.value + b.value * c.value, error)
        check_rounding(output)
        # Harmless to a correct program, but one without the clamp would print either sign of zero,
        # and could not be recognised by its output.
        if error and abs(output.value) <= MARGIN + error:
            raise Unfair("an output is a zero made of terms that cancel")
        row.append(output)
    trace.gate_logits.append((z0.value, z1.value))
    trace.outputs.extend(output.value for output in row)
    return row


def classify(head, features, trace):
    z0, z1 = linear(head, features)
    exact_tie = not any(map(any, head.weights)) and head.biases[0] == head.biases[1]
    if not exact_tie and abs(z0.value - z1.value) <= LOGIT_MARGIN + z0.error + z1.error:
        raise Unfair("two logits are too close")
    for probability in softmax(z0, z1):
        check_rounding(probability)
    trace.head_logits.append((z0.value, z1.value))


def two_windows(samples, small, large, gate):
    """Runs mode 1, and raises Unfair unless every output is safe."""
    trace = Trace([], [], [])
    for x in samples:
        for fine, coarse in zip(convolve(small, x, 2), convolve(large, x, 4), strict=True):
            fuse(gate, fine, coarse, trace)
    return trace


def classifier(sentences, embedding, small, gate, location, action):
    """Runs mode 2, and raises Unfair unless every output is safe."""
    trace = Trace([], [], [])
    for sentence in sentences:
        x = [embedding[token] for token in sentence]
        coarse = [mean(column) for column in zip(*x, strict=True)]
        fused = [fuse(gate, fine, coarse, trace) for fine in convolve(small, x, 2)]
        classify(location, [maximum(column) for column in zip(*fused, strict=True)], trace)
        classify(action, fused[-1], trace)
    return trace
