import numpy as np

n, k, rounds = map(int, input().split())
boxes = np.array([input().split() for _ in range(n)], dtype=float)
anchors = boxes[:k].copy()


def distances():
    shared = np.minimum(boxes[:, None], anchors).prod(axis=2)
    return 1 - shared / (boxes.prod(axis=1)[:, None] + anchors.prod(axis=1) - shared)


for _ in range(rounds):
    labels = distances().argmin(axis=1)
    for j in set(labels):
        anchors[j] = np.median(boxes[labels == j], axis=0)
for width, height in anchors[np.lexsort((anchors[:, 0], anchors.prod(axis=1)))]:
    print(f"{width:.1f} {height:.1f}")
print(f"{1 - distances().min(axis=1).mean():.4f}")
