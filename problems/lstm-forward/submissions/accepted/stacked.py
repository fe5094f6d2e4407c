import sys

import numpy as np

steps, d, m = map(int, input().split())
w, u, b, (h, c), xs = (np.loadtxt([input() for _ in range(n)], ndmin=2) for n in (4 * m, 4 * m, 1, 2, steps))
weights = np.hstack([w, u, b.T])
states = []
for x in xs:
    z = (weights @ np.r_[x, h, 1]).reshape(4, m)
    gates = np.exp(-np.logaddexp(0, -z))
    c = gates[1] * c + gates[0] * np.tanh(z[2])
    h = gates[3] * np.tanh(c)
    states.append(h)
np.savetxt(sys.stdout, [*states, c], fmt="%.4f")
