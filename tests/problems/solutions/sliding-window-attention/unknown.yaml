# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The scores are divided by d.
- base: &base ../../../../problems/sliding-window-attention/submissions/accepted/independent.py
  replace:
    "math.sqrt(d)": "d"
# There is one sink too many.
- base: *base
  replace:
    "j < g": "j <= g"
