# The package's mistakes, written again by a model from their descriptions alone.
- name: euclidean_assignment
  base: &base ../../../../problems/anchor-boxes/submissions/accepted/independent.py
  replace:
    "import statistics": "import math\nimport statistics"
    "iou(box, anchors[j]) > iou(box, anchors[best])": "math.dist(box, anchors[j]) < math.dist(box, anchors[best])"
- name: mean_update
  base: *base
  replace:
    "median(w": "mean(w"
    "median(h": "mean(h"
- name: one_middle_value
  base: *base
  replace:
    "median(w": "median_high(w"
    "median(h": "median_high(h"
- name: union_counts_twice
  base: *base
  replace:
    " - overlap)": ")"
- name: stale_assignment
  base: *base
  replace:
    "max(iou(box, anchor) for anchor in anchors) for box in boxes": "iou(boxes[i], anchors[owners[i]]) for i in range(n)"
- name: sorted_by_width
  base: *base
  replace:
    ", key=lambda a: (a[0] * a[1], a[0])": ""
- name: tie_to_last_anchor
  base: *base
  replace:
    "anchors[j]) > iou": "anchors[j]) >= iou"
