# The package's mistakes, written again by a model from their descriptions alone.
- name: negative_sides
  base: &base ../../../../problems/non-max-suppression/submissions/accepted/independent.py
  replace:
    "width = max(0, ": "width = ("
    "height = max(0, ": "height = ("
- name: plus_one
  base: *base
  replace:
    "box[0])": "box[0] + 1)"
    "box[1])": "box[1] + 1)"
    "b[0]))": "b[0]) + 1)"
    "b[1]))": "b[1]) + 1)"
- name: drops_at_threshold
  base: *base
  replace:
    "> threshold": ">= threshold"
- name: dropped_boxes_suppress
  base: *base
  replace:
    "kept = []": "kept, seen = [], []"
    "j in kept": "j in seen"
    "    return kept": "        seen.append(i)\n    return kept"
- name: later_index_first
  base: *base
  replace:
    "-scores, kind=\"stable\")": "scores, kind=\"stable\")[::-1]"
- name: union_counts_twice
  base: *base
  replace:
    " - shared)": ")"
- name: sorted_by_index
  base: *base
  replace:
    "return kept": "return sorted(kept)"
