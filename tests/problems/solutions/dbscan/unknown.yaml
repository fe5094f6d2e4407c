# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Clusters are numbered from 1.
- base: &base ../../../../problems/dbscan/submissions/accepted/independent.py
  replace:
    "spread(i, clusters)": "spread(i, clusters + 1)"
# The last coordinate is dropped.
- base: *base
  replace:
    "split())) for": "split()))[:-1] for"
