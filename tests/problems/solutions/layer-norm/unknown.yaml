# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# RMSNorm is not scaled.
- base: &base ../../../../problems/layer-norm/submissions/accepted/independent.py
  replace:
    "rms = gamma * x": "rms = x"
# The root of the variance is not taken.
- base: *base
  replace:
    "np.sqrt(variance + eps)": "(variance + eps)"
