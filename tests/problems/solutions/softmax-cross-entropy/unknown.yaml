# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The gradient has the wrong sign.
- base: &base ../../../../problems/softmax-cross-entropy/submissions/accepted/independent.py
  replace:
    "(p - target)": "(target - p)"
# The loss is divided by the number of classes.
- base: *base
  replace:
    "1]) / n": "1]) / c"
