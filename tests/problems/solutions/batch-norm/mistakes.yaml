# The package's mistakes, written again by a model from their descriptions alone.
- name: biased_running_variance
  base: &base ../../../../problems/batch-norm/submissions/accepted/independent.py
  replace:
    "momentum * unbiased": "momentum * var"
- name: unbiased_output
  base: *base
  replace:
    "values.var()": "values.var(ddof=1)"
- name: momentum_reversed
  base: *base
  replace:
    "(1 - momentum) * means[c] + momentum *": "momentum * means[c] + (1 - momentum) *"
    "(1 - momentum) * variances[c] + momentum *": "momentum * variances[c] + (1 - momentum) *"
- name: batch_statistics_in_inference
  base: *base
  replace:
    "= means[c], variances[c]": "= values.mean(), values.var()"
- name: running_statistics_in_training
  base: *base
  replace:
    "        else:\n            mu": "        mu"
- name: count_is_batch_size
  base: *base
  replace:
    "values.var(ddof=1)": "var * len(x) / (len(x) - 1)"
- name: eps_outside_root
  base: *base
  replace:
    "np.sqrt(var + eps)": "(np.sqrt(var) + eps)"
