from fractions import Fraction

n, m, d = map(int, input().split())
nodes = [None] + [tuple(map(int, input().split())) for _ in range(n)]
samples = [list(map(int, input().split())) for _ in range(m)]
positives = sum(row[-1] for row in samples)


def outcomes(node, rows):
    """Map each (TP, FP) that this subtree can give to its fewest leaves."""
    left, right, feature, threshold, label = nodes[node]
    ones = sum(row[-1] for row in rows)
    table = {(ones, len(rows) - ones) if label == 1 else (0, 0): 1}
    if left == 0:
        return table
    low, high = [], []
    for row in rows:
        (low if row[feature - 1] <= threshold else high).append(row)
    first, second = outcomes(left, low), outcomes(right, high)
    for (tp1, fp1), leaves1 in first.items():
        for (tp2, fp2), leaves2 in second.items():
            key = (tp1 + tp2, fp1 + fp2)
            if key not in table or leaves1 + leaves2 < table[key]:
                table[key] = leaves1 + leaves2
    return table


def f1(tp, fp):
    fn = positives - tp
    return Fraction(2 * tp, 2 * tp + fp + fn) if tp else 0


results = [(f1(tp, fp), leaves) for (tp, fp), leaves in outcomes(1, samples).items()]
best = max(score for score, _ in results)
fewest = min(leaves for score, leaves in results if score == best)
print(f"{float(best):.4f} {fewest}")
