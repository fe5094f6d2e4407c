import json
import sys

import numpy as np

alpha, w, a, b, x = (np.array(value, dtype=float) for value in json.load(sys.stdin).values())
print(a.size + b.size)
np.savetxt(sys.stdout, w + b @ a * alpha / len(a), fmt="%.4f")
np.savetxt(sys.stdout, x @ w.T + x @ a.T @ b.T * alpha / len(a), fmt="%.4f")
