# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The reference model is left out.
- base: &base ../../../../problems/dpo-loss/submissions/accepted/independent.py
  replace:
    "(policy - ref)": "policy"
# The logarithm is to base 2.
- base: *base
  replace:
    "losses.mean()": "losses.mean() / np.log(2)"
