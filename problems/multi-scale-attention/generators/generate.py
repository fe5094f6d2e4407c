"""Draws the hidden cases and the public pool.

A case is a shape and a style of values. It is redrawn until `certify` finds every output fair and the
situation that the style is there for really occurs. Values are integers that count ten-thousandths.
"""

from collections.abc import Callable
from typing import NamedTuple

import certify
from certify import UNIT, Layer, Trace, Unfair
from emberkit import Cases, Real, lines

EXP_OVERFLOWS = 750  # exp(x) is infinite above this, and exp(-x) is zero


class Span(Real):
    def vector(self, rng, size):
        return [round(value * UNIT) for value in self.array(rng, size)]

    def matrix(self, rng, rows, columns):
        return [self.vector(rng, columns) for _ in range(rows)]

    def layer(self, rng, outputs, inputs):
        return Layer(self.matrix(rng, outputs, inputs), self.vector(rng, outputs))


def within(limit, places=4):
    return Span(-limit, limit, places)


class Style(NamedTuple):
    x: Span = within(2)  # the sequences, or the embedding
    conv: Span = within(1)
    gate: Span = within(0.5)
    heads: Span = within(1)
    tied_heads: tuple[int, ...] = ()  # 0 is location and 1 is action
    padded: bool = False  # the last token id is padding: a zero embedding that ends every sentence
    wanted: Callable[[Trace], bool] = lambda trace: True


def has_negative_zero(trace):
    return any(-0.00005 < float(value) < 0 for value in trace.outputs)


def overflows(logits):
    """Whether exp overflows in a softmax without the shift, and also in one written as a sigmoid."""
    return any(min(z1, z1 - z0) > EXP_OVERFLOWS for z0, z1 in logits)


def gate_overflows(trace):
    return overflows(trace.gate_logits)


def only_heads_overflow(trace):
    return overflows(trace.head_logits) and all(abs(z) < 100 for pair in trace.gate_logits for z in pair)


def gate_underflows(trace):
    return any(max(pair) < -EXP_OVERFLOWS for pair in trace.gate_logits)


def heads_undecided(trace):
    """Whether no head is saturated, so that a change in what it reads shows in its probabilities."""
    return all(abs(z0 - z1) < 4 for z0, z1 in trace.head_logits)


def all_negative(trace):
    return max(trace.outputs) < -0.1 and heads_undecided(trace)


def gate_on_edge(trace):
    """Whether large logits nearly cancel, which magnifies the errors of single precision."""
    return sum(abs(z0) > 200 and abs(z0 - z1) < 2 for z0, z1 in trace.gate_logits) >= 2


ZERO = within(0)
PLAIN = Style(wanted=heads_undecided)
DIGITS = Style(within(3, 0), within(2, 0), within(1, 0), within(1, 0), wanted=heads_undecided)
TENTHS = Style(within(2, 1), within(1, 1), within(1, 1), within(1, 1), wanted=heads_undecided)
ZERO_GATE = TENTHS._replace(gate=ZERO)
NEAR_ZERO = Style(within(0.0003), within(0.0003), wanted=has_negative_zero)
NEGATIVE = Style(Span(-2, -0.5, 1), Span(-0.4, 0.4, 1), within(1, 1), within(1, 1), wanted=all_negative)
FULL_RANGE = Style(*[within(10, 2)] * 4)
HUGE_GATE = Style(*[within(10, 0)] * 4, wanted=gate_overflows)
NEGATIVE_GATE = Style(Span(7, 10, 0), Span(7, 10, 0), Span(-10, -7, 0), wanted=gate_underflows)
HUGE_HEADS = Style(within(10, 0), within(10, 0), ZERO, within(10, 0), wanted=only_heads_overflow)
PRECISION = Style(Span(5, 10), Span(-3, 10), Span(9.99, 10), within(0.01), wanted=gate_on_edge)
# Weights shrink as layers widen, as they do in a trained model. Fewer decimals keep the files small.
WIDE = Style(within(2), within(0.2, 3), within(0.2), within(0.2))
WIDEST = Style(within(1, 2), within(0.1, 2), within(0.1), within(0.1))

# (label, (B, L, D), style)
MODE_1 = [
    ("single", (1, 1, 1), PLAIN),
    ("integers", (1, 3, 2), DIGITS),
    ("zero-gate", (1, 4, 2), ZERO_GATE),
    ("huge-gate", (1, 3, 2), HUGE_GATE),
    ("very-negative-gate", (1, 2, 2), NEGATIVE_GATE),
    ("near-zero", (1, 4, 2), NEAR_ZERO),
    ("precision", (2, 4, 2), PRECISION),
    ("batch", (3, 2, 3), PLAIN),
    ("one-position", (8, 1, 4), PLAIN),
    ("longest-narrow", (1, 64, 1), PLAIN),
    ("full-range", (2, 9, 6), FULL_RANGE),
    ("medium", (4, 17, 12), WIDE),
    ("longest", (8, 64, 27), WIDE._replace(x=within(2, 2))),
    ("widest", (2, 5, 128), WIDEST),
    ("largest", (8, 2, 128), WIDEST),
]

# (label, (B, L, D, V), style)
MODE_2 = [
    ("single", (1, 1, 1, 1), PLAIN),
    ("integers", (1, 3, 2, 3), DIGITS),
    ("huge-logits", (1, 2, 2, 3), HUGE_HEADS),
    ("huge-gate", (1, 2, 2, 3), HUGE_GATE),
    ("location-tie", (1, 2, 2, 3), TENTHS._replace(tied_heads=(0,))),
    ("action-tie", (2, 3, 2, 4), ZERO_GATE._replace(tied_heads=(1,))),
    ("all-negative", (1, 3, 2, 4), NEGATIVE),
    ("near-zero", (1, 4, 2, 4), NEAR_ZERO),
    ("precision", (2, 5, 2, 5), PRECISION),
    ("padding", (3, 5, 3, 6), PLAIN._replace(padded=True)),
    ("one-position", (8, 1, 4, 7), PLAIN),
    ("full-range", (3, 9, 6, 12), FULL_RANGE),
    ("five-words", (1, 5, 16, 6), WIDE),
    ("longest", (8, 64, 27, 256), WIDE._replace(x=within(2, 2))),
    ("widest", (2, 5, 128, 256), WIDEST),
]

# (how many, shape, style)
POOL = [
    (5, (1, 1, 1), DIGITS),
    (5, (1, 2, 1), DIGITS),
    (3, (1, 3, 1), DIGITS._replace(gate=ZERO)),
    (3, (1, 1, 2), DIGITS._replace(gate=ZERO)),
    (4, (1, 2, 2), DIGITS),
    (3, (2, 2, 1), DIGITS),
    (3, (1, 1, 1), HUGE_GATE),
    (2, (1, 1, 1), NEGATIVE_GATE),
    (3, (1, 1, 1), NEAR_ZERO),
    (3, (1, 3, 1), PRECISION),
    (2, (1, 4, 2), PRECISION),
    (3, (2, 4, 3), TENTHS),
    (5, (1, 1, 1, 1), DIGITS),
    (6, (1, 2, 1, 2), DIGITS),
    (3, (1, 2, 1, 2), DIGITS._replace(gate=ZERO)),
    (4, (1, 2, 2, 3), DIGITS),
    (3, (2, 3, 1, 3), DIGITS),
    (2, (1, 1, 1, 1), DIGITS._replace(tied_heads=(0,))),
    (2, (1, 1, 1, 1), DIGITS._replace(tied_heads=(1,))),
    (3, (1, 2, 1, 2), NEGATIVE),
    (2, (1, 1, 1, 1), HUGE_GATE),
    (3, (1, 1, 2, 1), HUGE_HEADS),
    (2, (1, 1, 1, 1), NEAR_ZERO),
    (2, (1, 3, 2, 3), PRECISION),
    (2, (1, 3, 1, 3), DIGITS._replace(padded=True)),
    (2, (2, 5, 3, 6), TENTHS),
]


def real_lines(*rows):
    return lines(*([value / UNIT for value in row] for row in rows))


def layer_lines(*layers):
    return "".join(real_lines(*layer.weights, layer.biases) for layer in layers)


def two_windows(rng, shape, style):
    batch, length, width = shape
    samples = [style.x.matrix(rng, length, width) for _ in range(batch)]
    layers = [style.conv.layer(rng, width, k * width) for k in (2, 4)]
    layers.append(style.gate.layer(rng, 2, 2 * width))
    trace = certify.two_windows(samples, *layers)
    sequences = "".join(real_lines(*x) for x in samples)
    return trace, lines(1, shape) + sequences + layer_lines(*layers)


def classifier(rng, shape, style):
    batch, length, width, vocabulary = shape
    sentences = [[rng.randrange(vocabulary) for _ in range(length)] for _ in range(batch)]
    embedding = style.x.matrix(rng, vocabulary, width)
    if style.padded:
        embedding[-1] = [0] * width
        for sentence in sentences:
            sentence[-1] = vocabulary - 1
    heads = [style.heads.layer(rng, 2, width) for _ in range(2)]
    for index in style.tied_heads:
        heads[index] = Layer(ZERO.matrix(rng, 2, width), style.heads.vector(rng, 1) * 2)
    layers = [style.conv.layer(rng, width, 2 * width), style.gate.layer(rng, 2, 2 * width), *heads]
    trace = certify.classifier(sentences, embedding, *layers)
    return trace, lines(2, shape, *sentences) + real_lines(*embedding) + layer_lines(*layers)


def case(rng, shape, style):
    mode = two_windows if len(shape) == 3 else classifier
    try:
        trace, text = mode(rng, shape, style)
    except Unfair:
        return None
    return text if style.wanted(trace) else None


with Cases() as cases:
    for group, listed in ("mode1", MODE_1), ("mode2", MODE_2):
        for label, shape, style in listed:
            cases.hidden(f"{group}/{label}", case, shape, style)
    for count, shape, style in POOL:
        cases.pool(count, case, shape, style)
