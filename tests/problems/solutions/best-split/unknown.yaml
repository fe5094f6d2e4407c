# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Features are numbered from 1.
- base: &base ../../../../problems/best-split/submissions/accepted/independent.py
  replace:
    "(feature, cut)": "(feature + 1, cut)"
# The first threshold is skipped.
- base: *base
  replace:
    "range(1, len": "range(2, len"
