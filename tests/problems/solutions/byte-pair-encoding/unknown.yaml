# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The rules are applied last first.
- base: &base ../../../../problems/byte-pair-encoding/submissions/accepted/independent.py
  replace:
    "_count in rules": "_count in rules[::-1]"
# The last pair of a word is not counted.
- base: *base
  replace:
    "len(tokens) - 1": "len(tokens) - 2"
