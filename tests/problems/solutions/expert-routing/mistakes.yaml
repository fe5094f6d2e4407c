# The package's mistakes, written again by a model from their descriptions alone.
- name: softmax_over_all
  base: &base ../../../../problems/expert-routing/submissions/accepted/independent.py
  replace:
    "top) for e in picked": "top) for e in range(E)"
- name: renormalised_after_drop
  base: *base
  replace:
    "    words = [len(taken)]": "    top = max((s[e] for e in taken), default=0)\n    total = sum(math.exp(s[e] - top) for e in taken)\n    words = [len(taken)]"
- name: tie_to_higher
  base: *base
  replace:
    "(-s[e], e)": "(-s[e], -e)"
- name: capacity_rounded_down
  base: *base
  replace:
    "math.ceil": "int"
- name: one_over_capacity
  base: *base
  replace:
    "< room": "<= room"
- name: rerouted
  base: *base
  replace:
    "order[:k]": "[e for e in order if used[e] < room][:k]"
    "max(s)": "max((s[e] for e in picked), default=0)"
- name: printed_by_number
  base: *base
  replace:
    "for e in taken:": "for e in sorted(taken):"
- name: unstable_softmax
  base: *base
  replace:
    "top = max(s)": "top = 0"
- name: capacity_without_k
  base: *base
  replace:
    "n * k * p": "n * p"
