# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The values are truncated.
- base: &base ../../../../problems/asymmetric-quantisation/submissions/accepted/independent.py
  replace:
    "round(x / step)": "int(x / step)"
# The zero point is not taken off again.
- base: *base
  replace:
    "(q - zero)": "q"
