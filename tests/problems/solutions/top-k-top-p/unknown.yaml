# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The logits are multiplied by the temperature.
- base: &base ../../../../problems/top-k-top-p/submissions/accepted/independent.py
  replace:
    "/ temperature": "* temperature"
# Top-p is left out.
- base: *base
  replace:
    "if p < 1": "if False"
