# The package's mistakes, written again by a model from their descriptions alone.
- name: gradient_not_averaged
  base: &base ../../../../problems/backward-pass/submissions/accepted/independent.py
  replace:
    "(k == y)) / n": "(k == y))"
- name: no_relu_mask
  base: *base
  replace:
    "z[j] > 0": "True"
- name: relu_passes_at_zero
  base: *base
  replace:
    "z[j] > 0": "z[j] >= 0"
- name: penalty_gradient_missing
  base: *base
  replace:
    "lam * v for v in row] for row in W1": "0 for v in row] for row in W1"
    "lam * v for v in row] for row in W2": "0 for v in row] for row in W2"
- name: penalty_averaged
  base: *base
  replace:
    "loss = lam / 2": "lam /= n\nloss = lam / 2"
- name: biases_penalised
  base: *base
  replace:
    "W1 + W2": "W1 + W2 + [b1, b2]"
    "[0.0] * h": "[lam * v for v in b1]"
    "[0.0] * c": "[lam * v for v in b2]"
- name: log_of_probability
  base: *base
  replace:
    "(math.log(total) + top - s[y])": "-math.log(p[y])"
- name: log_of_probability
  base: *base
  replace:
    "(math.log(total) + top - s[y])": "-math.log(p[y] + 1e-12)"
