# The package's mistakes, written again by a model from their descriptions alone.
- name: population_deviation
  base: &base ../../../../problems/grpo-advantages/submissions/accepted/independent.py
  replace:
    "ddof=1": ""
- name: whole_batch
  base: *base
  replace:
    "np.array(groups)": "np.zeros(len(groups))"
- name: lone_answer
  base: *base
  replace:
    "len(r) > 1": "True"
- name: eps_under_root
  base: *base
  replace:
    "(r.std(ddof=1) + eps)": "np.sqrt(r.var(ddof=1) + eps)"
- name: neighbours_only
  base: *base
  replace:
    "np.array(groups)": "np.cumsum(np.diff(groups, prepend=-1) != 0)"
- name: grouped_order
  base: *base
  replace:
    "return out": "return np.concatenate([out[ids == group] for group in np.unique(ids)])"
- name: grouped_order
  base: *base
  replace:
    "return out": "return np.concatenate([out[ids == group] for group in dict.fromkeys(groups)])"
- name: only_centred
  base: *base
  replace:
    " / (r.std(ddof=1) + eps)": ""
