# The package's mistakes, written again by a model from their descriptions alone.
- name: flipped_kernel
  base: &base ../../../../problems/conv2d/submissions/accepted/independent.py
  replace:
    "[c][u][v]": "[c][KH - 1 - u][KW - 1 - v]"
- name: negative_index_wraps
  base: *base
  replace:
    "0 <= y < H and 0 <= x < W": "y < H and x < W"
- name: edge_padding
  base: *base
  replace:
    "    return 0": "    return image[c][min(max(y, 0), H - 1)][min(max(x, 0), W - 1)]"
- name: bias_per_channel
  base: *base
  replace:
    "total = bias[o]": "total = 0"
    "for c in range(C):": "for c in range(C):\n                total += bias[o]"
- name: no_bias
  base: *base
  replace:
    "total = bias[o]": "total = 0"
- name: last_channel_only
  base: *base
  replace:
    "for c in range(C):": "for c in range(C):\n                total = bias[o]"
- name: size_rounded_up
  base: *base
  replace:
    "KH) // S": "KH + S - 1) // S"
    "KW) // S": "KW + S - 1) // S"
