"""What a function case costs beside a stdio case that does the same work, in CPU time of the whole server."""

import json
import random
from statistics import median

import psutil

from benchmarks.common import CASES, PROGRAMS, alternate, batch, median_ratio, row, server

_SUBMISSIONS = 25
_ROW_SUMS = """import sys, numpy as np
x = np.array(sys.stdin.read().split(), float).reshape(32, -1)
print(*x.sum(1).tolist())
"""


def run():
    rng = random.Random(1)
    matrix = [[round(rng.random(), 4) for _ in range(32)] for _ in range(32)]
    pair = ("1 2", "3"), ("[1, 2]", "3")
    sums = [sum(line) for line in matrix]
    table = (
        ("\n".join(" ".join(map(str, line)) for line in matrix), " ".join(map(str, sums))),
        (json.dumps([matrix]), json.dumps(sums)),
    )
    add, numbers = "def f(a, b):\n    return a + b\n", {"a": "json", "b": "json"}
    imports = PROGRAMS["typical"].partition("\n")[0] + "\n"
    row("", "stdio, µs a case", "function, µs a case", "ratio")
    with server() as judge:
        _compare(judge, "light", numbers, pair, (PROGRAMS["light"], add))
        _compare(judge, "typical", numbers, pair, (PROGRAMS["typical"], imports + add))
        _compare(
            judge, "numpy, 32 by 32", {"x": "array"}, table, (_ROW_SUMS, "def f(x):\n    return x.sum(1)\n")
        )


def _compare(judge, label, parameters, cases, sources):
    """Each of `cases` and `sources` has the stdio form, and then the function's."""
    learner = judge.service_account()

    def measure(case, source, function):
        problem = {"title": label, "function": function, "float_tolerance": 1e-6}
        slug = judge.add_problem(problem | {"cases": [{"input": case[0], "answer": case[1]}] * CASES})
        batch(learner, slug, source, 4, 60)  # starts the zygotes

        def once():
            before = _cpu_ns(judge)
            assert {item["verdict"] for item in batch(learner, slug, source, _SUBMISSIONS, 60)} == {"AC"}
            return (_cpu_ns(judge) - before) / 1000 / (_SUBMISSIONS * CASES)

        return once

    stdio, function = alternate(
        *map(measure, cases, sources, (None, {"name": "f", "parameters": parameters}))
    )
    row(label, f"{median(stdio):,.0f}", f"{median(function):,.0f}", f"{median_ratio(function, stdio):.2f}x")


def _cpu_ns(judge):
    """Of the server and its zygotes, with the children that these have reaped."""
    root = psutil.Process(judge.process.pid)
    return 1e9 * sum(sum(each.cpu_times()[:4]) for each in (root, *root.children(recursive=True)))
