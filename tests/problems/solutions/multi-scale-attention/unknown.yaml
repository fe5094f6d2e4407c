# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The gate's bias is left out; no_bias is about the convolutions'.
- {base: correct/vectorised.py, replace: {" + gate_b)": ")"}}
# Input and output channels are exchanged.
- {base: correct/vectorised.py, replace: {"weight[:, :, r].T": "weight[:, :, r]"}}
# Pads with the edge rows instead of zeros.
- {base: correct/vectorised.py, replace: {"(0, 0)])": "(0, 0)], mode='edge')"}}
# The action head reads the first row.
- {base: correct/vectorised.py, replace: {"fused[-1]": "fused[0]"}}
# The heads are read in the wrong order.
- {base: correct/index_loops.py, replace: {"gate, loc, act =": "gate, act, loc ="}}
# Small errors in double precision: rounding the gate's weights, and rounding the output twice.
- {base: correct/index_loops.py, replace: {"a, b = probabilities(gate, F[t] + C[t])": "a, b = (round(p, 4) for p in probabilities(gate, F[t] + C[t]))"}}
- {base: correct/index_loops.py, replace: {"format(v,": "format(round(v, 5),"}}
