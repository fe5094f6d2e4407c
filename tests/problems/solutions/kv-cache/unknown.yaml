# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The output projection is left out.
- base: &base ../../../../problems/kv-cache/submissions/accepted/independent.py
  replace:
    " @ wo": ""
# The oldest entries are kept.
- base: *base
  replace:
    "k[:, -window:], v[:, -window:]": "k[:, :window], v[:, :window]"
