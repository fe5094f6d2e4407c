import math
import sys


def read_matrix(tokens, rows, columns):
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def causal_attention(q, k, v):
    n, d = len(q), len(q[0])
    output = []
    for i in range(n):
        visible = range(i + 1)  # the causal mask: this position and those before it
        scores = [dot(q[i], k[j]) / math.sqrt(d) for j in visible]

        # Shifting the scores leaves the softmax unchanged and keeps exp in range.
        top = max(scores)
        exps = [math.exp(score - top) for score in scores]
        total = sum(exps)
        weights = [e / total for e in exps]

        output.append([dot(weights, [v[j][c] for j in visible]) for c in range(d)])
    return output


def show(value):
    # A tiny negative value would otherwise print as -0.0000.
    return "0.0000" if abs(value) < 0.00005 else f"{value:.4f}"


def main():
    tokens = iter(sys.stdin.read().split())
    n, d = int(next(tokens)), int(next(tokens))
    q, k, v = (read_matrix(tokens, n, d) for _ in range(3))
    for row in causal_attention(q, k, v):
        print(" ".join(show(value) for value in row))


if __name__ == "__main__":
    main()
