# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The betas are swapped.
- base: &base ../../../../problems/adamw-step/submissions/accepted/independent.py
  replace:
    "b1, b2 = betas": "b2, b1 = betas"
# The root is left out.
- base: *base
  replace:
    "np.sqrt(v_hat)": "v_hat"
