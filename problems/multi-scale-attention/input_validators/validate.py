"""Checks the input on stdin. Exits with 42 if it is valid, or with 43 and the reason on stderr."""

import re
import sys
from decimal import Decimal

MAX_VALUE = 10
INTEGER = re.compile(rb"[0-9]{1,18}")
REAL = re.compile(rb"[+-]?[0-9]+(\.[0-9]{1,4})?")


class InvalidInput(Exception):
    pass


class Reader:
    """Reads line by line. Spacing within a line, CRLF and blank lines at the end do not matter."""

    def __init__(self, data):
        self.lines = data.rstrip().splitlines()
        self.number = 0

    def reject(self, reason):
        raise InvalidInput(f"Line {self.number}: {reason}.")

    def tokens(self, count, what):
        self.number += 1
        if self.number > len(self.lines):
            self.reject(f"the input ends where {what} should be")
        tokens = self.lines[self.number - 1].split()
        if len(tokens) != count:
            noun = "number" if count == 1 else "numbers"
            self.reject(f"expected {count} {noun} for {what}, but found {len(tokens)}")
        return tokens

    def integer(self, token, what, low, high):
        if not INTEGER.fullmatch(token) or not low <= int(token) <= high:
            self.reject(f"{what} must be an integer from {low} to {high}")
        return int(token)

    def sizes(self, **limits):
        tokens = self.tokens(len(limits), " ".join(limits))
        return [self.integer(t, name, 1, limits[name]) for t, name in zip(tokens, limits, strict=True)]

    def reals(self, count, what):
        for position, token in enumerate(self.tokens(count, what), 1):
            if not REAL.fullmatch(token):
                self.reject(f"value {position} must be a plain number with at most 4 decimals, such as -1.25")
            if not -MAX_VALUE <= Decimal(token.decode()) <= MAX_VALUE:
                self.reject(f"value {position} must be between -{MAX_VALUE} and {MAX_VALUE}")

    def matrix(self, rows, columns, what):
        for _ in range(rows):
            self.reals(columns, f"a row of {what}")

    def end(self):
        if self.number < len(self.lines):
            raise InvalidInput(f"The input should end after line {self.number}, but it goes on.")


def check_work(reader, batch, length, width):
    if batch * (length + 1) * width**2 > 400_000:
        reader.reject("B * (L + 1) * D * D must be at most 400000")


def layer(reader, outputs, inputs, what):
    reader.matrix(outputs, inputs, f"the weights of {what}")
    reader.reals(outputs, f"the biases of {what}")


def two_windows(reader):
    batch, length, width = reader.sizes(B=8, L=64, D=128)
    check_work(reader, batch, length, width)
    reader.matrix(batch * length, width, "the input sequences")
    layer(reader, width, 2 * width, "the k = 2 convolution")
    layer(reader, width, 4 * width, "the k = 4 convolution")
    layer(reader, 2, 2 * width, "the gate")


def classifier(reader):
    batch, length, width, vocabulary = reader.sizes(B=8, L=64, D=128, V=256)
    check_work(reader, batch, length, width)
    for _ in range(batch):
        for token in reader.tokens(length, "a sentence"):
            reader.integer(token, "a token id", 0, vocabulary - 1)
    reader.matrix(vocabulary, width, "the embedding")
    layer(reader, width, 2 * width, "the k = 2 convolution")
    layer(reader, 2, 2 * width, "the gate")
    layer(reader, 2, width, "the location head")
    layer(reader, 2, width, "the action head")


def validate(reader):
    (mode,) = reader.sizes(mode=2)
    if mode == 1:
        two_windows(reader)
    else:
        classifier(reader)
    reader.end()


def main():
    try:
        validate(Reader(sys.stdin.buffer.read()))
    except InvalidInput as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
