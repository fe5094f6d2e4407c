# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The factor is upside down.
- base: &base ../../../../problems/lora/submissions/accepted/independent.py
  replace:
    "alpha / r": "r / alpha"
# The output uses the frozen weights.
- base: *base
  replace:
    "merged[j][t]": "W[j][t]"
