n, m, d = map(int, input().split())
nodes = {number: tuple(map(int, input().split())) for number in range(1, n + 1)}
samples = [list(map(int, input().split())) for _ in range(m)]
pruned = set()


def predict(row, node=1):
    left, right, feature, threshold, label = nodes[node]
    if not left or node in pruned:
        return label
    return predict(row, left if row[feature - 1] <= threshold else right)


def f1():
    tp = sum(predict(row) * row[d] for row in samples)
    return 2 * tp / sum(predict(row) + row[d] for row in samples) if tp else 0.0


def prune(node):
    """Prunes from the bottom up wherever the overall F1 does not fall, and counts the leaves."""
    left, right = nodes[node][:2]
    if not left:
        return 1
    leaves = prune(left) + prune(right)
    before = f1()
    pruned.add(node)
    if f1() >= before:
        return 1
    pruned.remove(node)
    return leaves


fewest = prune(1)
print(f"{f1():.4f} {fewest}")
