# The package's mistakes, written again by a model from their descriptions alone.
- name: column_in_exponent
  base: &base ../../../../problems/sinusoidal-positions/submissions/accepted/independent.py
  replace:
    "2 * (j // 2)": "j"
- name: column_in_exponent
  base: *base
  replace:
    "2 * (j // 2)": "2 * j"
- name: exponent_scaled
  base: *base
  replace:
    "2 * (j // 2)": "(j // 2)"
- name: exponent_scaled
  base: *base
  replace:
    "2 * (j // 2)": "4 * (j // 2)"
- name: sines_first
  base: *base
  replace:
    "return table": "return np.hstack([table[:, ::2], table[:, 1::2]])"
- name: positions_from_one
  base: *base
  replace:
    "arange(length)": "arange(1, length + 1)"
- name: fixed_base
  base: *base
  replace:
    "/ base": "/ 10000"
- name: odd_width
  base: *base
  replace:
    "range(d)": "range(d // 2 * 2)"
- name: odd_width
  base: *base
  replace:
    "    return table": "    table[:, 1::2] = np.cos(positions[:, None] / base ** (np.arange(0, d, 2) / d))\n    return table"
- name: multiplied_by_power
  base: *base
  replace:
    "/ base": "* base"
