# The package's mistakes, written again by a model from their descriptions alone.
- name: core_needs_one_more
  base: &base ../../../../problems/dbscan/submissions/accepted/independent.py
  replace:
    ">= m": "> m"
- name: strict_radius
  base: *base
  replace:
    "<= eps": "< eps"
- name: radius_not_squared
  base: *base
  replace:
    "math.dist(points[i], points[j])": "sum((a - b) ** 2 for a, b in zip(points[i], points[j]))"
- name: border_points_expand
  base: *base
  replace:
    "if core[j] and label[j]": "if label[j]"
    "if not core[i]:": "if label[i] == -1:"
- name: noise_is_final
  base: *base
  replace:
    "near[i] if core[j]]": "near[i] if core[j] and seeds[label[j]] < i]"
    "for i in range(n):\n    if not core[i]:": "seeds = [min(i for i in range(n) if label[i] == c) for c in range(clusters)]\nfor i in range(n):\n    if not core[i]:"
- name: border_goes_to_last_cluster
  base: *base
  replace:
    "min(options": "max(options"
