# The package's mistakes, written again by a model from their descriptions alone.
- name: mask_ignored
  base: &base ../../../../problems/dpo-loss/submissions/accepted/independent.py
  replace:
    " * mask": ""
- name: mean_over_tokens
  base: *base
  replace:
    ".sum(axis=1)": ".sum(axis=1) / mask.sum(axis=1)"
- name: mean_over_tokens
  base: *base
  replace:
    ".sum(axis=1)": ".mean(axis=1)"
- name: margin_reversed
  base: *base
  replace:
    "good - bad": "bad - good"
- name: unstable_log_sigmoid
  base: *base
  replace:
    "np.logaddexp(0, -margin)": "-np.log(1 / (1 + np.exp(-margin)))"
- name: unstable_log_sigmoid
  base: *base
  replace:
    "np.logaddexp(0, -margin)": "-np.log(1 / (1 + np.exp(-margin)) + 1e-8)"
- name: rewards_without_beta
  base: *base
  replace:
    "mean(), good, bad": "mean(), good / beta, bad / beta"
- name: beta_twice
  base: *base
  replace:
    "good - bad": "beta * (good - bad)"
- name: summed_loss
  base: *base
  replace:
    "losses.mean()": "losses.sum()"
