import numpy as np

n, d = map(int, input().split())
x = np.array([[float(field.strip() or "nan") for field in input().split(",")] for _ in range(n)])
x[:, np.isnan(x).all(axis=0)] = 0
x = np.where(np.isnan(x), np.nanmedian(x, axis=0), x)
deviation = x.std(axis=0)
for row in (x - x.mean(axis=0)) / np.where(deviation > 0, deviation, 1):
    print(*(f"{value:.4f}" for value in row))
