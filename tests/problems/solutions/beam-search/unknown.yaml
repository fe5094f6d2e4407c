# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The table is read by columns.
- base: &base ../../../../problems/beam-search/submissions/accepted/independent.py
  replace:
    "table[last][t]": "table[t][last]"
# There is one step too many.
- base: *base
  replace:
    "range(L)": "range(L + 1)"
