"""Single precision, one row at a time."""

import numpy as np

n, d = map(int, input().split())
q, k, v = (np.array([input().split() for _ in range(n)], dtype="float32") for _ in range(3))
q /= np.sqrt(np.float32(d))

for i in range(n):
    scores = (k[: i + 1] * q[i]).sum(axis=1)
    weights = np.exp(scores - scores.max())
    weights /= weights.sum()
    row = (weights[:, None] * v[: i + 1]).sum(axis=0)
    print(*(f"{x:z.4f}" for x in row.tolist()))
