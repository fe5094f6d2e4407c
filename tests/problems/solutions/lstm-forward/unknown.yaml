# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The biases are left out.
- base: &base ../../../../problems/lstm-forward/submissions/accepted/independent.py
  replace:
    "z = b[:]": "z = [0] * (4 * m)"
# The sigmoid has lost its minus sign.
- base: *base
  replace:
    "exp(-v)": "exp(v)"
