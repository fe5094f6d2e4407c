n, m, d = map(int, input().split())
nodes = {number: tuple(map(int, input().split())) for number in range(1, n + 1)}
samples = [list(map(int, input().split())) for _ in range(m)]


def f1(tp, fp, rows):
    return 2 * tp / (tp + fp + sum(row[d] for row in rows)) if tp else 0.0


def options(node, rows):
    """Maps each TP that the subtree can have to its least (FP, leaves)."""
    left, right, feature, threshold, label = nodes[node]
    positives = sum(row[d] for row in rows)
    table = {positives: (len(rows) - positives, 1)} if label else {0: (0, 1)}
    if not left:
        return table
    lefts = options(left, [row for row in rows if row[feature - 1] <= threshold])
    rights = options(right, [row for row in rows if row[feature - 1] > threshold])
    for left_tp, (left_fp, left_leaves) in lefts.items():
        for right_tp, (right_fp, right_leaves) in rights.items():
            tp, cost = left_tp + right_tp, (left_fp + right_fp, left_leaves + right_leaves)
            if tp not in table or cost < table[tp]:
                table[tp] = cost
    return table


# The root alone scores at least 0, and no tree is smaller.
best, fewest = 0.0, 1
for tp, (fp, leaves) in options(1, samples).items():
    score = f1(tp, fp, samples)
    if score > best + 1e-9 or (score > best - 1e-9 and leaves < fewest):
        best, fewest = score, leaves
print(f"{best:.4f} {fewest}")
