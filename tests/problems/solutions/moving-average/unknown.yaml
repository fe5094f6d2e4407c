# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The window never lets go of a value.
- base: &base ../../../../problems/moving-average/submissions/accepted/independent.py
  replace:
    "max(0, i - k + 1)": "0"
# Signs are lost.
- base: *base
  replace:
    "int(token)": "abs(int(token))"
