# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Starts from the last points.
- base: &base ../../../../problems/k-means/submissions/accepted/independent.py
  replace:
    "points[:k]": "points[-k:]"
# A cluster's sum is divided by the number of all points.
- base: *base
  replace:
    "/ len(members)": "/ n"
