# The package's mistakes, written again by a model from their descriptions alone.
- name: range_without_zero
  base: &base ../../../../problems/asymmetric-quantisation/submissions/accepted/independent.py
  replace:
    "min(0, *xs)": "min(xs)"
    "max(0, *xs)": "max(xs)"
- name: divides_by_256
  base: *base
  replace:
    "/ 255": "/ 256"
- name: ties_not_to_even
  base: *base
  replace:
    "xs = [": "import math\ndef round(v):\n    return math.floor(v + 0.5)\nxs = ["
- name: ties_not_to_even
  base: *base
  replace:
    "xs = [": "def round(v):\n    return int(v + 0.5) if v > 0 else int(v - 0.5)\nxs = ["
- name: zero_point_before_rounding
  base: *base
  replace:
    "round(x / step) + zero": "round(x / step + zero)"
- name: no_clip
  base: *base
  replace:
    "max(-128, min(127, q))": "q"
- name: symmetric_clip
  base: *base
  replace:
    "max(-128,": "max(-127,"
- name: zero_scale
  base: *base
  replace:
    "if high == low:\n    step = 1\n": ""
