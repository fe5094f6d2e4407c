"""Finds where rounding decides an answer, by running the reference in stochastic arithmetic.

`inside/instrument.py` rewrites the reference so that its arithmetic goes through `inside/perturbation.py`,
which moves inexact floats by a few units in their last place. Both run only in the sandbox. `survey.py`
runs the result several times on each input, and compares what it prints with the answer.
"""
