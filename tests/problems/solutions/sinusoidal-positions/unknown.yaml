# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Sines and cosines are swapped.
- base: &base ../../../../problems/sinusoidal-positions/submissions/accepted/independent.py
  replace:
    "j % 2 == 0": "j % 2 == 1"
# The exponent divides by the length.
- base: *base
  replace:
    "/ d)": "/ length)"
