# The package's mistakes, written again by a model from their descriptions alone.
- name: mask_without_offset
  base: &base ../../../../problems/kv-cache/submissions/accepted/independent.py
  replace:
    "gap = past + ": "gap = "
- name: sees_the_future
  base: *base
  replace:
    "(gap >= 0) & ": ""
- name: window_too_wide
  base: *base
  replace:
    "gap < window": "gap <= window"
- name: window_too_wide
  base: *base
  replace:
    " & (gap < window)": ""
- name: evicts_too_early
  base: *base
  replace:
    "    gap = past + ": "    k, v = k[:, -window:], v[:, -window:]\n    gap = k.shape[1] - T + "
- name: heads_tiled
  base: *base
  replace:
    "h // (heads // G)": "h % G"
- name: scaled_by_width
  base: *base
  replace:
    "sqrt(d)": "sqrt(D)"
- name: reshape_without_transpose
  base: *base
  replace:
    "reshape(T, -1, d).transpose(1, 0, 2)": "reshape(-1, T, d)"
- name: reshape_without_transpose
  base: *base
  replace:
    "reshape(T, -1, d).transpose(1, 0, 2)": "reshape(-1, T, d)"
    "np.hstack(outputs)": "np.array(outputs).reshape(T, D)"
- name: never_evicts
  base: *base
  replace:
    "k[:, -window:], v[:, -window:]": "k, v"
- name: unstable_softmax
  base: *base
  replace:
    " - scores.max(axis=1, keepdims=True)": ""
