# The package's mistakes, written again by a model from their descriptions alone.
- name: manhattan_distance
  base: &base ../../../../problems/k-nearest-neighbours/submissions/accepted/independent.py
  replace:
    "(sample[j] - query[j]) ** 2": "abs(sample[j] - query[j])"
- name: vote_tie_to_smallest_label
  base: *base
  replace:
    "winner = next(": "winner = min("
- name: vote_tie_to_first_to_reach
  base: *base
  replace:
    "label for label in voters if tally[label] == most": "label for i, label in enumerate(voters) if voters[: i + 1].count(label) == most"
- name: distance_tie_by_label
  base: *base
  replace:
    "query), i)": "query), samples[i][d])"
    "samples[i][d] for _, i in": "label for _, label in"
- name: distance_tie_to_later
  base: *base
  replace:
    "query), i)": "query), -i)"
    "samples[i][d]": "samples[-i][d]"
- name: skips_coincident_samples
  base: *base
  replace:
    "for i in range(n))": "for i in range(n) if samples[i][:d] != query)"
