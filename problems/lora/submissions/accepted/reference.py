import json

import numpy as np

layer = json.loads(input())
alpha = layer["alpha"]
w, a, b, x = (np.array(layer[key], dtype=float) for key in ("W", "A", "B", "X"))

scale = alpha / len(a)
update = b @ a
merged = w + scale * update
y = x @ merged.T

print(a.size + b.size)
for row in [*merged, *y]:
    print(*(f"{value:.4f}" for value in row))
