n = int(input())
truth = list(map(int, input().split()))
predicted = list(map(int, input().split()))
pairs = list(zip(truth, predicted, strict=True))
labels = sorted(set(truth) | set(predicted))
precisions, recalls, f1s = [], [], []
for c in labels:
    tp = sum(t == c and p == c for t, p in pairs)
    fp = sum(t != c and p == c for t, p in pairs)
    fn = sum(t == c and p != c for t, p in pairs)
    precision = tp / (tp + fp) if tp + fp else 0
    recall = tp / (tp + fn) if tp + fn else 0
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0
    precisions.append(precision)
    recalls.append(recall)
    f1s.append(f1)
    print(f"{c} {precision:.4f} {recall:.4f} {f1:.4f}")
print(*(f"{sum(v) / len(labels):.4f}" for v in (precisions, recalls, f1s)))
