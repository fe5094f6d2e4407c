# The package's mistakes, written again by a model from their descriptions alone.
- name: sample_variance
  base: &base ../../../../problems/layer-norm/submissions/accepted/independent.py
  replace:
    "np.var(x,": "np.var(x, ddof=1,"
- name: eps_outside_root
  base: *base
  replace:
    "np.sqrt(variance + eps)": "(np.sqrt(variance) + eps)"
    "np.sqrt(q + eps)": "(np.sqrt(q) + eps)"
- name: fixed_eps
  base: *base
  replace:
    "variance + eps": "variance + 1e-5"
    "q + eps": "q + 1e-5"
- name: wrong_axis
  base: *base
  replace:
    "mean(x, axis=1": "mean(x, axis=0"
    "var(x, axis=1": "var(x, axis=0"
    "(x), axis=1": "(x), axis=0"
- name: rms_centred
  base: *base
  replace:
    "    variance =": "    x -= mu\n    variance ="
    "(x - mu)": "x"
- name: rms_with_beta
  base: *base
  replace:
    "q + eps)": "q + eps) + beta"
- name: rms_sum
  base: *base
  replace:
    "np.mean(np.square": "np.sum(np.square"
