# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The lowest scores are chosen.
- base: &base ../../../../problems/expert-routing/submissions/accepted/independent.py
  replace:
    "(-s[e], e)": "(s[e], e)"
    "max(s)": "max(s[e] for e in picked)"
