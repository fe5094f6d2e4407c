# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The stride is not applied to the columns.
- base: &base ../../../../problems/conv2d/submissions/accepted/independent.py
  replace:
    "j * S + v": "j + v"
# Every filter takes the first bias.
- base: *base
  replace:
    "bias[o]": "bias[0]"
