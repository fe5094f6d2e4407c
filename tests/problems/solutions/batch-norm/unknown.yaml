# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The shift is left out.
- base: &base ../../../../problems/batch-norm/submissions/accepted/independent.py
  replace:
    " + beta[c]": ""
# The running variance takes the deviation.
- base: *base
  replace:
    "values.var(ddof=1)": "values.std(ddof=1)"
