from fractions import Fraction

n, m, d = map(int, input().split())
nodes = [None] + [tuple(map(int, input().split())) for _ in range(n)]
samples = [list(map(int, input().split())) for _ in range(m)]
positives = sum(row[d] for row in samples)


def best(node, rows, target):
    """The largest (2 TP - target * (TP + FP), -leaves), then its TP and its TP + FP."""
    left, right, feature, threshold, label = nodes[node]
    tp, predicted = label * sum(row[d] for row in rows), label * len(rows)
    pruned = (2 * tp - target * predicted, -1, tp, predicted)
    if not left:
        return pruned
    low = best(left, [row for row in rows if row[feature - 1] <= threshold], target)
    high = best(right, [row for row in rows if row[feature - 1] > threshold], target)
    return max(pruned, tuple(a + b for a, b in zip(low, high, strict=True)))


target = Fraction(0)
while True:
    _, minus_leaves, tp, predicted = best(1, samples, target)
    score = Fraction(2 * tp, predicted + positives) if tp else 0
    if score == target:
        break
    target = score
print(f"{float(target):.4f} {-minus_leaves}")
