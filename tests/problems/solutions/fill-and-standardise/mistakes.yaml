# The package's mistakes, written again by a model from their descriptions alone.
- name: fills_with_mean
  base: &base ../../../../problems/fill-and-standardise/submissions/accepted/independent.py
  replace:
    "= median(present)": "= sum(present) / len(present) if present else 0"
- name: one_middle_value
  base: *base
  replace:
    "(ordered[half - 1] + ordered[half]) / 2": "ordered[half]"
- name: sample_deviation
  base: *base
  replace:
    "in filled) / n)": "in filled) / (n - 1))"
- name: statistics_before_filling
  base: *base
  replace:
    "sum(filled) / n": "sum(present) / max(1, len(present))"
    "in filled) / n)": "in present) / max(1, len(present)))"
- name: zero_taken_for_gap
  base: *base
  replace:
    "if row[j] is not None": "if row[j]"
    "filler if row[j] is None else row[j]": "row[j] or filler"
- name: divides_by_zero_deviation
  base: *base
  replace:
    " if sigma > 0 else 0.0": ""
