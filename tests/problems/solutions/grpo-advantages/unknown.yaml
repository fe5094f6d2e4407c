# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The variance stands for the deviation.
- base: &base ../../../../problems/grpo-advantages/submissions/accepted/independent.py
  replace:
    "r.std(": "r.var("
# The median stands for the mean.
- base: *base
  replace:
    "r.mean()": "np.median(r)"
