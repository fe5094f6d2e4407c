n = int(input())
truth = list(map(int, input().split()))
predicted = list(map(int, input().split()))


def ratio(numerator, denominator):
    return numerator / denominator if denominator else 0.0


labels = sorted(set(truth + predicted))
table = []
for label in labels:
    tp = sum(truth[i] == predicted[i] == label for i in range(n))
    precision = ratio(tp, predicted.count(label))
    recall = ratio(tp, truth.count(label))
    f1 = ratio(2 * precision * recall, precision + recall)
    table.append([precision, recall, f1])
    print(label, f"{precision:.4f} {recall:.4f} {f1:.4f}")

macro = [sum(column) / len(labels) for column in zip(*table, strict=True)]
print(*(f"{value:.4f}" for value in macro))
