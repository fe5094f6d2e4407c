# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The base is fixed.
- base: &base ../../../../problems/rotary-positions/submissions/accepted/independent.py
  replace:
    "* base **": "* 10000 **"
# The angle is taken for degrees.
- base: *base
  replace:
    "np.array(positions)": "np.radians(positions)"
