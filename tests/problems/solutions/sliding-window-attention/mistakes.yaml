# The package's mistakes, written again by a model from their descriptions alone.
- name: window_too_long
  base: &base ../../../../problems/sliding-window-attention/submissions/accepted/independent.py
  replace:
    "i - j < w": "i - j <= w"
- name: two_sided_window
  base: *base
  replace:
    "range(i + 1) if i - j < w or j < g": "range(n) if abs(i - j) < w or j < min(g, i + 1)"
- name: sinks_counted_twice
  base: *base
  replace:
    "[j for j in range(i + 1) if i - j < w or j < g]": "[*range(min(g, i + 1)), *range(max(0, i - w + 1), i + 1)]"
- name: future_sinks
  base: *base
  replace:
    "range(i + 1) if i - j < w": "range(n) if 0 <= i - j < w"
- name: sinks_ignored
  base: *base
  replace:
    " or j < g": ""
- name: no_scale
  base: *base
  replace:
    " / math.sqrt(d)": ""
- name: unstable_softmax
  base: *base
  replace:
    "s - top": "s"
