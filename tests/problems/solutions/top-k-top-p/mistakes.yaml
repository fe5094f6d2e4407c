# The package's mistakes, written again by a model from their descriptions alone.
- name: drops_crossing_token
  base: &base ../../../../problems/top-k-top-p/submissions/accepted/independent.py
  replace:
    "np.sum(running < p) + 1": "max(1, np.sum(running <= p))"
- name: no_rescaling_between
  base: *base
  replace:
    "weights[order].sum()": "weights.sum()"
- name: temperature_last
  base: *base
  replace:
    "weights[order] / weights[order].sum()": "np.exp(logits[order]) / np.exp(logits[order]).sum()"
- name: keeps_ties_at_k
  base: *base
  replace:
    "order[:k]": "order[logits[order] >= logits[order[:k][-1]]]"
- name: later_index_first
  base: *base
  replace:
    "np.argsort(-logits, kind=\"stable\")": "np.argsort(logits, kind=\"stable\")[::-1]"
- name: left_sorted
  base: *base
  replace:
    "out[order]": "out[: len(order)]"
- name: no_final_rescaling
  base: *base
  replace:
    "    if p < 1:": "    total = weights[order].sum()\n    if p < 1:"
    "out.sum()": "total"
