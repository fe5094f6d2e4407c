# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The search for the bottleneck starts at 1.
- base: &base ../../../../problems/pipeline-stages/submissions/accepted/independent.py
  replace:
    "= max(costs),": "= 1,"
# The stages are printed backwards.
- base: *base
  replace:
    "*sizes)": "*sizes[::-1])"
