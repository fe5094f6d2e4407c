# The package's mistakes, written again by a model from their descriptions alone.
- name: unweighted_children
  base: &base ../../../../problems/best-split/submissions/accepted/independent.py
  replace:
    "(len(left) * gini(left) + len(right) * gini(right)) / n": "(gini(left) + gini(right)) / 2"
- name: entropy_for_gini
  base: *base
  replace:
    "from collections": "import math\nfrom collections"
    "1 - sum((count / len(rows)) ** 2": "-sum(count / len(rows) * math.log2(count / len(rows))"
- name: threshold_is_a_value
  base: *base
  replace:
    "(levels[i - 1] + levels[i]) / 2": "levels[i - 1]"
- name: tie_to_last_split
  base: *base
  replace:
    "gain > top + 1e-9": "gain > 1e-9 and gain >= top - 1e-9"
- name: ignores_least_size
  base: *base
  replace:
    "len(left) < m or len(right) < m": "not left or not right"
- name: accepts_zero_gain
  base: *base
  replace:
    "top = 0.0": "top = -1.0"
