# The package's mistakes, written again by a model from their descriptions alone.
- name: gradient_not_averaged
  base: &base ../../../../problems/logistic-regression/submissions/accepted/independent.py
  replace:
    "grad_w[j] / n": "grad_w[j]"
    "grad_b / n": "grad_b"
- name: penalises_bias
  base: *base
  replace:
    "eta * grad_b / n": "eta * (grad_b / n + lam * b)"
- name: penalty_divided_by_n
  base: *base
  replace:
    "(grad_w[j] / n + lam * w[j])": "(grad_w[j] + lam * w[j]) / n"
- name: penalty_doubled
  base: *base
  replace:
    "lam * w[j]": "2 * lam * w[j]"
- name: bias_uses_new_weights
  base: *base
  replace:
    "eta * grad_b / n": "eta * sum(probability(w, b, row) - row[d] for row in train) / n"
- name: exp_overflows
  base: *base
  replace:
    "    if z < 0:\n        return math.exp(z) / (1 + math.exp(z))\n": ""
- name: half_predicts_zero
  base: *base
  replace:
    "p >= 0.5": "p > 0.5"
