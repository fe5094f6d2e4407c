# The package's mistakes, written again by a model from their descriptions alone.
- name: always_divides_by_k
  base: &base ../../../../problems/moving-average/submissions/accepted/independent.py
  replace:
    "/ len(window)": "/ k"
- name: skips_partial_windows
  base: *base
  replace:
    "in range(n)": "in range(k - 1, n)"
- name: window_too_long
  base: *base
  replace:
    "i - k + 1": "i - k"
- name: window_looks_ahead
  base: *base
  replace:
    "max(0, i - k + 1) : i + 1": "i : i + k"
- name: integer_division
  base: *base
  replace:
    "/ len(window)": "// len(window)"
- name: drops_trailing_zeros
  base: *base
  replace:
    "f\"{average:.4f}\"": "str(round(average, 4))"
