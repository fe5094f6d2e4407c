import sys

import numpy as np

n, d, h, c, percent = map(int, input().split())
a, b, x = (np.array([input().split() for _ in range(rows)], dtype=np.int64) for rows in (h, c, n))
norms = np.abs(a).sum(1).astype(float)
for _ in range(h * percent // 100):
    norms[norms.argmin()] = np.inf
kept = np.isfinite(norms)
print(*np.flatnonzero(kept))
np.savetxt(sys.stdout, (np.maximum(x @ a.T, 0) * kept) @ b.T, fmt="%d")
