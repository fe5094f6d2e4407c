# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The prediction lacks the intercept.
- base: &base ../../../../problems/ridge-regression/submissions/accepted/independent.py
  replace:
    "theta[d] + sum": "sum"
# The penalty is halved.
- base: *base
  replace:
    "+= lam": "+= lam / 2"
