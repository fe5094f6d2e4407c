# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Starts with the lowest score.
- base: &base ../../../../problems/non-max-suppression/submissions/accepted/independent.py
  replace:
    "-scores": "scores"
# Compares only with the box kept last.
- base: *base
  replace:
    "j in kept": "j in kept[-1:]"
