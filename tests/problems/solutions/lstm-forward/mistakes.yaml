# The package's mistakes, written again by a model from their descriptions alone.
- name: block_order
  base: &base ../../../../problems/lstm-forward/submissions/accepted/independent.py
  replace:
    "i, f, g, o": "i, f, o, g"
- name: block_order
  base: *base
  replace:
    "i, f, g, o": "f, i, g, o"
- name: interleaved_gates
  base: *base
  replace:
    "z[j::m]": "z[4 * j : 4 * j + 4]"
- name: hidden_overwritten
  base: *base
  replace:
    "z[j::m]": "(b[r] + sum(W[r][t] * x[t] for t in range(d)) + sum(U[r][t] * h[t] for t in range(m)) for r in range(j, 4 * m, m))"
- name: stale_cell
  base: *base
  replace:
    "z[j::m]": "z[j::m]\n        old = c[j]"
    "tanh(c[j])": "tanh(old)"
- name: no_output_tanh
  base: *base
  replace:
    "math.tanh(c[j])": "c[j]"
- name: sigmoid_candidate
  base: *base
  replace:
    "math.tanh(g)": "sigmoid(g)"
- name: zero_initial_state
  base: *base
  replace:
    "for _ in range(T):": "h, c = [0] * m, [0] * m\nfor _ in range(T):"
