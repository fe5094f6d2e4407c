"""A function problem, and programs for it."""

SOFTMAX = """import numpy as np

def softmax(x, axis):
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)
"""
WRONG_AXIS = SOFTMAX.replace("    e = np", "    axis = 0\n    e = np")
# The same mistake in other arithmetic, so that its values differ in their last digits.
CHATTY_WRONG_AXIS = """import numpy as np

class Solution:
    def softmax(self, x, axis):
        print("shape", x.shape)
        return np.exp(x - np.logaddexp.reduce(x, 0)).astype("float32")
"""


def softmax_problem():
    inputs = ["[[[1, 2], [3, 1]], 1]", "[[1000, 1000.5], 0]", "[[[0.1, 0.7, 0.2], [4, 5, 7]], -1]"]
    return {
        "title": "Softmax",
        "statement": "Return the softmax of `x` along `axis`.",
        "function": {"name": "softmax", "parameters": {"x": "array", "axis": "json"}},
        "cases": [{"input": text, "sample": not at} for at, text in enumerate(inputs)],
        "reference": SOFTMAX,
        "validator": "import json, sys\nx, axis = json.load(sys.stdin)\nsys.exit(42 if axis < 2 else 43)",
        "mistakes": [
            {"name": "wrong-axis", "source": WRONG_AXIS, "hint": "Use the axis that you are given."},
            {"name": "no-sum", "source": SOFTMAX.replace("e.sum", "e.max"), "hint": "Divide by the sum."},
        ],
    }
