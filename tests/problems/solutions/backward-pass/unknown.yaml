# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The penalty is not halved.
- base: &base ../../../../problems/backward-pass/submissions/accepted/independent.py
  replace:
    "lam / 2": "lam"
# The second layer's gradient uses Z for A.
- base: *base
  replace:
    "a[j] * ds[k]": "z[j] * ds[k]"
