import heapq

import numpy as np

n, d, k = map(int, input().split())
x = np.array([input().split() for _ in range(n)], dtype=float)
labels = np.zeros(n, dtype=int)
splits = []


def offer(cluster):
    members = np.flatnonzero(labels == cluster)
    own = x[members]
    apart = ((own[:, None] - own) ** 2).sum(axis=2)
    if not apart.any():
        return
    centres = own[list(divmod(apart.argmax(), len(own)))]
    while True:
        side = np.linalg.norm(own[:, None] - centres, axis=2).argmin(axis=1)
        moved = np.array([own[side == half].mean(axis=0) for half in (0, 1)])
        if (moved == centres).all():
            break
        centres = moved
    # A split gains the scatter between its halves, which one division of whole numbers gives.
    size_a, size_b = np.bincount(side).tolist()
    gap = size_b * own[side == 0].sum(axis=0) - size_a * own[side == 1].sum(axis=0)
    gain = gap @ gap / (size_a * size_b * len(own))
    heapq.heappush(splits, (-gain, cluster, size_a, size_b, members[side == 1]))


offer(0)
for new in range(1, k):
    _, cluster, size_a, size_b, leaving = heapq.heappop(splits)
    labels[leaving] = new
    total = sum(x[labels == c].var(axis=0).sum() * (labels == c).sum() for c in range(new + 1))
    print(cluster, size_a, size_b, f"{total:.4f}")
    offer(cluster)
    offer(new)
print(*labels)
