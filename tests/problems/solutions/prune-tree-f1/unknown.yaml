# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Counts nodes, not leaves.
- base: &base ../../../../problems/prune-tree-f1/submissions/accepted/independent.py
  replace:
    "{fewest}": "{2 * fewest - 1}"
# The children are swapped.
- base: *base
  replace:
    "left, right, feature": "right, left, feature"
