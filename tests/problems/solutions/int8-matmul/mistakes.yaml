# The package's mistakes, made again in programs of another style. Each text to replace occurs once in its base.
- {name: half_away_from_zero, base: correct/vectorised.py, replace: {"np.round(A)": "(np.sign(A) * np.floor(np.abs(A) + 0.5))"}}
- {name: floor_plus_half, base: correct/vectorised.py, replace: {"np.round(A)": "np.floor(A + 0.5)"}}
- {name: floor_plus_half, base: correct/index_loops.py, replace: {"round(r)": "int(r + 0.5)"}}
- {name: truncation, base: correct/vectorised.py, replace: {"np.round(A)": "A"}}
- {name: truncation, base: correct/multiply_first.py, replace: {"round(": "int("}}
- name: truncation
  base: correct/vectorised.py
  replace: {"np.round(A)": "A", "X / sx[:, None]": "X * (1 / sx[:, None])", "W / sw[None, :]": "W * (1 / sw)"}
- {name: rounding_down, base: correct/vectorised.py, replace: {"X / sx": "X // sx", "W / sw": "W // sw"}}
- {name: rounding_down, base: correct/vectorised.py, replace: {"np.round(A)": "np.floor(A)"}}
- {name: rounding_down, base: correct/vectorised.py, replace: {"np.round(A).clip(-127, 127)": "np.floor(A)"}}
- {name: rounding_down, base: correct/index_loops.py, replace: {"round(r)": "int(r // 1)"}}
- {name: per_tensor_x, base: correct/vectorised.py, replace: {"scales(X, 1)": "np.full(M, np.abs(X).max() / 127 or 1.0)"}}
- {name: per_tensor_w, base: correct/index_loops.py, replace: {"[W[k][j] for k in range(K)]": "[w for line in W for w in line]"}}
- {name: w_scaled_by_rows, base: correct/vectorised.py, replace: {"scales(W, 0)": "scales(W, 1)", "sw[None, :]": "sw[:, None]"}}
- {name: w_scaled_by_rows, base: correct/float_matmul.py, replace: {"np.array(read()).T).T": "np.array(read()))"}}
- {name: no_zero_guard, base: correct/index_loops.py, replace: {" or 1.0": ""}}
- {name: no_zero_guard, base: correct/float_matmul.py, replace: {"    peak[peak == 0] = 127\n": ""}}
- {name: max_without_abs, base: correct/vectorised.py, replace: {"np.abs(A)": "A"}}
- {name: max_without_abs, base: correct/index_loops.py, replace: {"abs(number)": "number"}}
- {name: divide_by_128, base: correct/vectorised.py, replace: {"127.0": "128.0"}}
- {name: divide_by_128, base: correct/index_loops.py, replace: {"127.0": "2**7", "-127": "-128"}}
- {name: epsilon_in_scale, base: correct/vectorised.py, replace: {"s[s == 0] = 1.0": "s += 1e-8"}}
- {name: epsilon_in_scale, base: correct/float_matmul.py, replace: {"peak[peak == 0] = 127": "peak += 1e-6"}}
- {name: no_quantisation, base: correct/vectorised.py, replace: {"np.matmul(qx, qw) * np.outer(sx, sw)": "X @ W"}}
- {name: no_quantisation, base: correct/index_loops.py, replace: {"round(r)": "r"}}
- {name: unpadded_decimals, base: correct/vectorised.py, replace: {'[f"{y:.2f}" for y in row]': "np.round(row, 2)"}}
- {name: int8_accumulator, base: correct/vectorised.py, replace: {"np.int32": "np.int8"}}
- name: int8_accumulator
  base: correct/vectorised.py
  replace: {"np.int32": "np.int8", "np.matmul(qx, qw)": "(qx[:, :, None] * qw).sum(axis=1)"}
- {name: int16_accumulator, base: correct/vectorised.py, replace: {"np.int32": "np.int16"}}
- {name: float32, base: wrong/float32_dequantised.py}
- {name: float32, base: correct/vectorised.py, replace: {"dtype=float": "dtype=np.float32"}}
# Only the scales are single precision, as a deployed model would store them.
- name: float32
  base: correct/index_loops.py
  replace:
    "M, K = map": "from array import array\n\nM, K = map"
    "biggest / 127.0 or 1.0": "array('f', [biggest / 127.0 or 1.0])[0]"
