# The package's mistakes, made again in programs of another style. Each text to replace occurs once in its base.
- {name: reversed_mask, base: correct/vectorised.py, replace: {"np.triu(np.ones((n, n)), k=1)": "np.tril(np.ones((n, n)), k=-1)"}}
- {name: reversed_mask, base: correct/vectorised.py, replace: {"future, -np.inf, S": "future, S, -np.inf"}}
- {name: no_mask, base: correct/vectorised.py, replace: {"np.where(future, -np.inf, S)": "S"}}
- {name: no_mask, base: correct/index_loops.py, replace: {"range(i, -1, -1)": "range(n - 1, -1, -1)"}}
- {name: strict_past, base: correct/vectorised.py, replace: {", k=1": ""}}
- {name: strict_past, base: correct/index_loops.py, replace: {"range(i, -1, -1)": "range(i - 1, -1, -1)", "acc[c] / z": "acc[c] / z if z else 0"}}
- {name: strict_past, base: correct/index_loops.py, replace: {"range(i, -1, -1)": "range(i - 1, -1, -1)", "acc[c] / z": "acc[c] / z if i else V[0][c]"}}
- {name: additive_mask_1e4, base: correct/vectorised.py, replace: {"np.where(future, -np.inf, S)": "S + future * -10000.0"}}
- {name: additive_mask_1e4, base: correct/vectorised.py, replace: {"-np.inf": "-1e4"}}
- {name: zero_mask, base: correct/vectorised.py, replace: {"-np.inf": "0.0"}}
- {name: zero_mask, base: correct/vectorised.py, replace: {"np.where(future, -np.inf, S)": "np.tril(S)"}}
- {name: zero_mask, base: correct/vectorised.py, replace: {"-np.inf": "-1e-9"}}
- name: mask_after_softmax
  base: correct/vectorised.py
  replace: {"np.where(future, -np.inf, S)": "S", "np.dot(P, V)": "np.dot(np.tril(P), V)"}
- name: mask_after_softmax
  base: correct/index_loops.py
  replace: {"range(i, -1, -1)": "range(n)", "V[j][c]": "(V[j][c] if j <= i else 0)"}
- {name: divide_by_sqrt_n, base: correct/vectorised.py, replace: {"d**-0.5": "n**-0.5"}}
- {name: divide_by_sqrt_n, base: correct/vectorised.py, replace: {"* d**-0.5": "/ np.sqrt(K.shape[0])"}}
- {name: no_max_subtraction, base: correct/vectorised.py, replace: {" - np.max(masked, axis=-1)[:, None]": ""}}
- {name: no_max_subtraction, base: correct/index_loops.py, replace: {"score[j] - best": "score[j]"}}
- {name: max_includes_future, base: correct/vectorised.py, replace: {"np.max(masked,": "np.max(S,"}}
- name: max_includes_future
  base: correct/index_loops.py
  replace:
    "range(i, -1, -1)": "range(n)"
    "for j in score:": "for j in range(i + 1):"
- {name: max_from_zero, base: correct/index_loops.py, replace: {'float("-inf")': "0.0"}}
- {name: max_from_zero, base: correct/vectorised.py, replace: {"np.max(masked,": "np.max(S * ~future, initial=0,"}}
- {name: no_sqrt_d, base: correct/vectorised.py, replace: {" * d**-0.5": ""}}
- {name: divide_by_d, base: correct/vectorised.py, replace: {"* d**-0.5": "/ d"}}
- {name: qk_swapped, base: correct/vectorised.py, replace: {"->ij": "->ji"}}
- {name: qk_swapped, base: correct/index_loops.py, replace: {"Q, K, V =": "K, Q, V ="}}
- {name: no_negative_zero_clamp, base: correct/vectorised.py, replace: {"0 if abs(x) < 5e-5 else x": "x"}}
- {name: no_negative_zero_clamp, base: correct/index_loops.py, replace: {'.replace("-0.0000", "0.0000")': ""}}
- {name: clamp_too_wide, base: correct/vectorised.py, replace: {"5e-5": "1e-4"}}
- {name: clamp_too_wide, base: correct/vectorised.py, replace: {"5e-5": "5e-4"}}
- {name: float32, base: wrong/float32_rows.py}
- name: float32
  base: correct/vectorised.py
  replace: {"S = np.einsum": "Q, K, V = np.float32([Q, K, V])\nS = np.einsum"}
# Only the input is single precision, as with torch.tensor(rows).double().
- name: float32
  base: correct/index_loops.py
  replace:
    "from math import exp": "from array import array\nfrom math import exp"
    "[float(word) for word in input().split()]": "array('f', map(float, input().split()))"
