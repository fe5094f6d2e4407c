# Wrong programs whose bug is none of the package's mistakes, so no hint may name one.
# Future scores become 1, or the mask is added instead of applied.
- {base: correct/vectorised.py, replace: {"-np.inf": "1.0"}}
- {base: correct/vectorised.py, replace: {"np.where(future, -np.inf, S)": "S + ~future"}}
# The scale is upside down, or uses both sizes.
- {base: correct/vectorised.py, replace: {"d**-0.5": "d**0.5"}}
- {base: correct/vectorised.py, replace: {"d**-0.5": "(n * d) ** -0.5"}}
# The mask lets in one future position.
- {base: correct/vectorised.py, replace: {"k=1": "k=2"}}
# The weights are never normalised.
- {base: correct/index_loops.py, replace: {"acc[c] / z": "acc[c]"}}
# Small errors in double precision: a constant in the denominator, and rounding twice.
- {base: correct/index_loops.py, replace: {"acc[c] / z": "acc[c] / (z + 1e-6)"}}
- {base: correct/index_loops.py, replace: {"acc[c] / z": "round(acc[c] / z, 5)"}}
# Misreads line 1. It raises ValueError on every case, as strict_past does when row 0 crashes.
- {base: correct/index_loops.py, replace: {"n, d = map(int, input().split())": "n = int(input())\nd = int(input())"}}
