from itertools import combinations

from emberkit import Input, Int, Real

with Input() as read:
    boxes, scores, threshold = read.arguments("boxes", "scores", "threshold")
    n, _ = read.check("boxes", boxes, Real(0, 1000, 0), Int(1, 100), 4)
    read.check("scores", scores, Real(0, 1, 4), n)
    read.check("threshold", threshold, Real(0, 1, 2))
    for x1, y1, x2, y2 in boxes:
        read.require(
            x1 < x2 and y1 < y2, "every box needs x1 < x2 and y1 < y2", "每个框都必须满足 x1 < x2 且 y1 < y2"
        )
    percent = round(threshold * 100)
    for a, b in combinations(boxes, 2):
        width, height = (max(0, min(a[k + 2], b[k + 2]) - max(a[k], b[k])) for k in (0, 1))
        union = sum((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in (a, b)) - width * height
        read.require(
            percent % 25 == 0 or 100 * width * height != percent * union,
            "an IoU may equal threshold only when that is a multiple of 0.25",
            "只有 threshold 是 0.25 的倍数时，IoU 才可以恰好等于它",
        )
