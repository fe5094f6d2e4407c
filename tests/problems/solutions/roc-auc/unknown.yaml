# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Searches unsorted scores.
- base: &base ../../../../problems/roc-auc/submissions/accepted/independent.py
  replace:
    "np.sort(scores[y == 0])": "scores[y == 0]"
# Divides by the number of examples.
- base: *base
  replace:
    "(len(positives) * len(negatives))": "len(y)"
