# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The bias never learns.
- base: &base ../../../../problems/logistic-regression/submissions/accepted/independent.py
  replace:
    "grad_b += error": "pass"
# One step too many.
- base: *base
  replace:
    "range(steps)": "range(steps + 1)"
