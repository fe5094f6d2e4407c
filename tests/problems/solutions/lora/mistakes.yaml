# The package's mistakes, written again by a model from their descriptions alone.
- name: no_scale
  base: &base ../../../../problems/lora/submissions/accepted/independent.py
  replace:
    "alpha / r": "1"
- name: alpha_alone
  base: *base
  replace:
    "alpha / r": "alpha"
- name: integer_division
  base: *base
  replace:
    "alpha / r": "alpha // r"
- name: base_scaled_too
  base: *base
  replace:
    "W[i][j] + factor * change": "(W[i][j] + change) * factor"
- name: rounded_too_soon
  base: *base
  replace:
    "W[i][j] + factor * change": "round(W[i][j] + factor * change, 4)"
- name: frozen_weights_counted
  base: *base
  replace:
    "r * (d + m)": "r * (d + m) + m * d"
- name: missing_transpose
  base: *base
  replace:
    "merged[j][t]": "(merged[t][j] if m == d else merged[j][t])"
