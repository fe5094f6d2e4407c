# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The median is taken without sorting.
- base: &base ../../../../problems/fill-and-standardise/submissions/accepted/independent.py
  replace:
    "sorted(values)": "values"
# Divides by the variance.
- base: *base
  replace:
    "/ sigma if": "/ sigma**2 if"
