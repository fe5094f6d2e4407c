# The package's mistakes, written again by a model from their descriptions alone.
- name: heads_take_turns
  base: &base ../../../../problems/grouped-query-attention/submissions/accepted/independent.py
  replace:
    "h // (H // G)": "h % G"
- name: wrong_scale_dimension
  base: *base
  replace:
    "sqrt(e)": "sqrt(d)"
- name: wrong_scale_dimension
  base: *base
  replace:
    "sqrt(e)": "sqrt(H * e)"
- name: no_scale
  base: *base
  replace:
    " / math.sqrt(e)": ""
- name: sees_future
  base: *base
  replace:
    "range(i + 1)": "range(n)"
- name: padding_ignored
  base: *base
  replace:
    " if flags[j]": ""
- name: padded_queries_zeroed
  base: *base
  replace:
    "if flags[j]": "if flags[j] and flags[i]"
- name: empty_row_uniform
  base: *base
  replace:
    "[j for j in range(i + 1) if flags[j]]": "range(n)"
    "math.sqrt(e) for": "math.sqrt(e) if j <= i and flags[j] else -1e9 for"
- name: unstable_softmax
  base: *base
  replace:
    "s - max(scores)": "s"
