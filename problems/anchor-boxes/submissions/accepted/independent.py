import statistics


def iou(a, b):
    overlap = min(a[0], b[0]) * min(a[1], b[1])
    return overlap / (a[0] * a[1] + b[0] * b[1] - overlap)


n, k, rounds = map(int, input().split())
boxes = [tuple(map(int, input().split())) for _ in range(n)]
anchors = boxes[:k]
for _ in range(rounds):
    owners = []
    for box in boxes:
        best = 0
        for j in range(1, k):
            if iou(box, anchors[j]) > iou(box, anchors[best]):
                best = j
        owners.append(best)
    for j in range(k):
        members = [boxes[i] for i in range(n) if owners[i] == j]
        if members:
            width = statistics.median(w for w, _ in members)
            height = statistics.median(h for _, h in members)
            anchors[j] = (width, height)

total = sum(max(iou(box, anchor) for anchor in anchors) for box in boxes)
for w, h in sorted(anchors, key=lambda a: (a[0] * a[1], a[0])):
    print(f"{w:.1f} {h:.1f}")
print(f"{total / n:.4f}")
