# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# A position does not see itself.
- base: &base ../../../../problems/grouped-query-attention/submissions/accepted/independent.py
  replace:
    "range(i + 1)": "range(i)"
# The keys stand for the values.
- base: *base
  replace:
    "V[j]": "K[j]"
