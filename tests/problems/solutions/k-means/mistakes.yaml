# The package's mistakes, written again by a model from their descriptions alone.
- name: stale_labels
  base: &base ../../../../problems/k-means/submissions/accepted/independent.py
  replace:
    "*[closest(point, centres) for point in points]": "*owners"
- name: tie_to_last_centre
  base: *base
  replace:
    "distances.index(min(distances))": "max(c for c in range(k) if distances[c] == min(distances))"
- name: empty_cluster_to_origin
  base: *base
  replace:
    "        if members:": "        centres[c] = [0.0] * d\n        if members:"
- name: integer_centres
  base: *base
  replace:
    "/ len(members)": "// len(members)"
- name: manhattan_distance
  base: *base
  replace:
    "math.dist(point, centre)": "sum(abs(a - b) for a, b in zip(point, centre))"
- name: too_many_rounds
  base: *base
  replace:
    "range(rounds)": "range(rounds + 1)"
