# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# One neighbour too many.
- base: &base ../../../../problems/k-nearest-neighbours/submissions/accepted/independent.py
  replace:
    "ranked[:k]": "ranked[: k + 1]"
# The farthest samples vote.
- base: *base
  replace:
    "ranked[:k]": "ranked[-k:]"
