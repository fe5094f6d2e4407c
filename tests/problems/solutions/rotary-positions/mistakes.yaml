# The package's mistakes, written again by a model from their descriptions alone.
- name: one_layout
  base: &base ../../../../problems/rotary-positions/submissions/accepted/independent.py
  replace:
    "if interleaved": "if True"
- name: turned_backwards
  base: *base
  replace:
    "- b * np.sin": "+ b * np.sin"
    "a * np.sin(theta) + b": "-a * np.sin(theta) + b"
- name: positions_ignored
  base: *base
  replace:
    "np.array(positions)": "np.arange(x.shape[1])"
- name: exponent_scaled
  base: *base
  replace:
    "-2 * i / d": "-i / d"
- name: overwritten_component
  base: *base
  replace:
    "x.copy()": "x"
- name: not_interleaved_again
  base: *base
  replace:
    "out[:, :, first]": "out[:, :, i]"
    "out[:, :, second]": "out[:, :, i + d // 2]"
