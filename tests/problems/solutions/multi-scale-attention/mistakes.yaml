# The package's mistakes, made again in programs of another style. Each text to replace occurs once in its base.
- {name: l_rows, base: correct/vectorised.py, replace: {"len(x) + 1": "len(x)"}}
- {name: l_rows, base: correct/index_loops.py, replace: {"range(L + 1)": "range(L)"}}
- {name: flipped_kernel, base: correct/vectorised.py, replace: {"weight[:, :, r]": "weight[:, :, ::-1][:, :, r]"}}
- {name: flipped_kernel, base: correct/index_loops.py, replace: {"t + r - pad": "t - r + pad - 1"}}
- {name: weight_layout, base: correct/index_loops.py, replace: {"i * k + r": "r * D + i"}}
- {name: weight_layout, base: correct/einsum.py, replace: {"reshape(D, D, k)": "reshape(D, k, D)", "oir,": "ori,"}}
- {name: large_conv_padding, base: correct/index_loops.py, replace: {"conv4, 4, 2": "conv4, 4, 1"}}
- {name: large_conv_padding, base: correct/einsum.py, replace: {"k // 2 : k // 2 + L": "1 : 1 + L"}}
- {name: negative_index_wraparound, base: correct/index_loops.py, replace: {"src < 0 or ": ""}}
- {name: no_bias, base: correct/vectorised.py, replace: {"range(k)) + bias": "range(k))"}}
- {name: gate_weights_swapped, base: correct/vectorised.py, replace: {"g[:, [0]] * fine + g[:, [1]] * coarse": "g[:, [0]] * coarse + g[:, [1]] * fine"}}
- {name: gate_weights_swapped, base: correct/fsum.py, replace: {"a = sigmoid(z0 - z1)": "a = sigmoid(z1 - z0)"}}
- {name: concat_order_swapped, base: correct/vectorised.py, replace: {"[fine, coarse]": "[coarse, fine]"}}
- {name: mean_over_l_plus_1, base: correct/vectorised.py, replace: {"x.mean(axis=0)": "x.sum(axis=0) / len(local)"}}
- {name: mean_over_l_plus_1, base: correct/index_loops.py, replace: {"/ L for": "/ len(F) for"}}
- {name: action_reads_row_l_minus_1, base: correct/vectorised.py, replace: {"fused[-1]": "fused[L - 1]"}}
- {name: mean_pooling, base: correct/vectorised.py, replace: {"fused.max(": "fused.mean("}}
- {name: max_pool_from_zero, base: correct/index_loops.py, replace: {"-math.inf": "0.0"}}
- {name: tie_to_higher_class, base: correct/index_loops.py, replace: {"p0 >= p1": "p0 > p1"}}
- {name: unstable_softmax, base: correct/vectorised.py, replace: {" - np.max(z, axis=-1, keepdims=True)": ""}}
- {name: unstable_softmax, base: correct/index_loops.py, replace: {"math.exp(z0 - m), math.exp(z1 - m)": "math.exp(z0), math.exp(z1)"}}
- {name: no_negative_zero_clamp, base: correct/vectorised.py, replace: {"np.where(np.abs(row) < 5e-5, 0.0, row)": "row"}}
- {name: no_negative_zero_clamp, base: correct/index_loops.py, replace: {'.replace("-0.0000", "0.0000")': ""}}
- {name: float32, base: correct/vectorised.py, replace: {"dtype=float": "dtype=np.float32"}}
- {name: float32, base: correct/einsum.py, replace: {"np.float64": "np.float32"}}
# Only the input is single precision, as with torch.tensor(rows).double().
- name: float32
  base: correct/fsum.py
  replace:
    "from math": "from array import array\nfrom math"
    "list(map(float, input().split()))": "array('f', map(float, input().split()))"
