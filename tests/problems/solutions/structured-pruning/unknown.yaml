# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The most important neurons are removed.
- base: &base ../../../../problems/structured-pruning/submissions/accepted/independent.py
  replace:
    "(norms[j], j)": "(-norms[j], j)"
# The kept neurons are not sorted.
- base: *base
  replace:
    "sorted(order[drop:])": "order[drop:]"
