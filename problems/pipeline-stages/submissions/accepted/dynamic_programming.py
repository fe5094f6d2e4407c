import numpy as np

costs = [int(word) for word in input().strip().strip("[]").split(",")]
k, n = int(input()), len(costs)
prefix = np.cumsum([0.0, *costs])
load = prefix - prefix[:, None]
load[load <= 0] = np.inf
# best[j][i] is the least bottleneck of the layers from i on, in j stages.
best = [np.array([np.inf] * n + [0])]
for _ in range(k):
    best.append(np.maximum(load, best[-1]).min(axis=1))
if k > n:
    print(-1)
else:
    cuts = [0]
    for later in reversed(range(k)):
        cuts.append(np.argmax(np.maximum(load[cuts[-1]], best[later]) <= best[k][0]))
    print(int(best[k][0]))
    print(*np.diff(cuts))
