# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# The scale of W is never applied.
- {base: correct/vectorised.py, replace: {"np.outer(sx, sw)": "sx[:, None]"}}
# Rounds up.
- {base: correct/vectorised.py, replace: {"np.round(A)": "np.ceil(A)"}}
# Negative levels are clipped away.
- {base: correct/index_loops.py, replace: {"-127": "0"}}
# The last term of the sum is skipped.
- {base: correct/index_loops.py, replace: {"    for k in range(K):": "    for k in range(K - 1):"}}
# Only W is quantised.
- {base: correct/vectorised.py, replace: {"to_int8(X / sx[:, None])": "X / sx[:, None]"}}
# Small errors in double precision: rounding the scales, and rounding the output twice.
- {base: correct/vectorised.py, replace: {"np.outer(sx, sw)": "np.outer(sx.round(9), sw.round(9))"}}
- {base: correct/index_loops.py, replace: {"acc[j] * sw[j] * sx[i]": "round(acc[j] * sw[j] * sx[i], 3)"}}
