import numpy as np

n = int(input())
labels, codes = np.unique(np.array(input().split() + input().split(), dtype=int), return_inverse=True)
confusion = np.zeros((len(labels), len(labels)))
np.add.at(confusion, (codes[:n], codes[n:]), 1)
tp, predicted, true = confusion.diagonal(), confusion.sum(axis=0), confusion.sum(axis=1)
table = np.column_stack([tp / predicted.clip(1), tp / true.clip(1), 2 * tp / (predicted + true)])
for label, row in zip(labels, table, strict=True):
    print(label, *(f"{value:.4f}" for value in row))
print(*(f"{value:.4f}" for value in table.mean(axis=0)))
