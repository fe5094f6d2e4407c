# The package's mistakes, written again by a model from their descriptions alone.
- name: no_shift
  base: &base ../../../../problems/softmax-cross-entropy/submissions/accepted/independent.py
  replace:
    " - np.max(logits, axis=1, keepdims=True)": ""
- name: global_maximum
  base: *base
  replace:
    "np.max(logits, axis=1, keepdims=True)": "np.max(logits)"
- name: log_of_probability
  base: *base
  replace:
    "z - np.log(total)": "np.log(p)"
- name: padded_logarithm
  base: *base
  replace:
    "z - np.log(total)": "np.log(p + 1e-12)"
- name: summed_loss
  base: *base
  replace:
    "1]) / n": "1])"
    "(p - target) / n": "p - target"
- name: gradient_not_averaged
  base: *base
  replace:
    "(p - target) / n": "p - target"
- name: wrong_axis
  base: *base
  replace:
    "logits, axis=1": "logits, axis=0"
    "(z), axis=1": "(z), axis=0"
