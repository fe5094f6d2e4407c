# The package's mistakes, written again by a model from their descriptions alone.
- name: signed_sum
  base: &base ../../../../problems/structured-pruning/submissions/accepted/independent.py
  replace:
    "abs(a)": "a"
- name: l2_norm
  base: *base
  replace:
    "sum(abs(a) for a in row)": "sum(a * a for a in row) ** 0.5"
- name: tie_removes_higher
  base: *base
  replace:
    "(norms[j], j)": "(norms[j], -j)"
- name: count_not_floored
  base: *base
  replace:
    "h * p // 100": "round(h * p / 100)"
- name: count_not_floored
  base: *base
  replace:
    "h * p // 100": "(h * p + 99) // 100"
- name: float_count
  base: *base
  replace:
    "h * p // 100": "int(p / 100 * h)"
- name: columns_not_removed
  base: *base
  replace:
    "row[j] * hidden[j] for j in keep": "row[i] * hidden[j] for i, j in enumerate(keep)"
- name: no_relu
  base: *base
  replace:
    "max(0, sum": "(sum"
