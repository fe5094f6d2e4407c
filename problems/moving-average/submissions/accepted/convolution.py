import numpy as np

n, k = map(int, input().split())
sums = np.convolve(np.array(input().split(), dtype=int), np.ones(k, dtype=int))[:n]
print(*(f"{mean:.4f}" for mean in sums / np.minimum(np.arange(1, n + 1), k)))
