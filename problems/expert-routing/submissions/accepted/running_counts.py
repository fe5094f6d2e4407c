import sys

import numpy as np

n, experts, k, percent = map(int, input().split())
scores = np.loadtxt(sys.stdin, delimiter=",", ndmin=2)
chosen = np.argsort(-scores, axis=1, kind="stable")[:, :k]
top = np.take_along_axis(scores, chosen, axis=1)
gates = np.exp(top - np.logaddexp.reduce(top, axis=1, keepdims=True))
wanted = np.eye(experts, dtype=int)[chosen].sum(1)
# Nothing is rerouted, so an expert simply accepts the first tokens that want it.
accepted = wanted * ((wanted.cumsum(0) - 1) * 100 * experts < n * k * percent)
for i in range(n):
    pairs = [f"{e} {gate:.4f}" for e, gate in zip(chosen[i], gates[i], strict=True) if accepted[i, e]]
    print(len(pairs), *pairs)
print(*accepted.sum(0))
