# The package's mistakes, written again by a model from their descriptions alone.
- name: penalises_intercept
  base: &base ../../../../problems/ridge-regression/submissions/accepted/independent.py
  replace:
    "for j in range(d):": "for j in range(d + 1):"
- name: mean_squared_error
  base: *base
  replace:
    "row[j] for row in rows)": "row[j] for row in rows) / n"
- name: penalty_squared
  base: *base
  replace:
    "+= lam": "+= lam * lam"
- name: penalty_on_every_entry
  base: *base
  replace:
    "    system[j][j] += lam": "    for i in range(d):\n        system[i][j] += lam"
- name: intercept_is_mean
  base: *base
  replace:
    "= solve(system)": "= solve(system)\ntheta[d] = sum(row[-1] for row in rows) / n"
- name: predicts_with_rounded_weights
  base: *base
  replace:
    "= solve(system)": "= [round(value, 4) for value in solve(system)]"
