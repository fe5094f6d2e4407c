# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Starts from the last boxes.
- base: &base ../../../../problems/anchor-boxes/submissions/accepted/independent.py
  replace:
    "boxes[:k]": "boxes[-k:]"
# Swaps the width and the height.
- base: *base
  replace:
    "= (width, height)": "= (height, width)"
