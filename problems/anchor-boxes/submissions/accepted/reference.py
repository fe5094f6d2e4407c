from statistics import median

n, k, rounds = map(int, input().split())
boxes = [tuple(map(int, input().split())) for _ in range(n)]


def iou(a, b):
    shared = min(a[0], b[0]) * min(a[1], b[1])
    return shared / (a[0] * a[1] + b[0] * b[1] - shared)


def best_anchor(box):
    return max(range(k), key=lambda j: iou(box, anchors[j]))


anchors = boxes[:k]
for _ in range(rounds):
    labels = [best_anchor(box) for box in boxes]
    for j in range(k):
        members = [boxes[i] for i in range(n) if labels[i] == j]
        if members:
            anchors[j] = [median(sides) for sides in zip(*members, strict=True)]

for width, height in sorted(anchors, key=lambda a: (a[0] * a[1], a[0])):
    print(f"{width:.1f} {height:.1f}")
total = sum(max(iou(box, anchor) for anchor in anchors) for box in boxes)
print(f"{total / n:.4f}")
