"""Large inputs, outputs and problems, from request to verdict, against the program alone run cold."""

import random

from benchmarks.common import accepted, cold, row, server, versus_cold
from tests.support.server import A_PLUS_B, sum_problem

_NUMBERS = 1_000_000  # of ten bytes each
_COUNT = "import sys\nprint(len(sys.stdin.buffer.read().split()))\n"
_ECHO = "import sys\nsys.stdout.write(sys.stdin.read(){change})\n"


def run():
    generator = random.Random(1)
    text = "".join(f"{generator.uniform(100, 999):.5f}\n" for _ in range(_NUMBERS))
    row("", "cold", "judged", "ratio")
    with server() as judge:

        def compare(label, source, problem, rounds=5):
            slug = judge.add_problem(problem)
            inputs = [case["input"].encode() for case in problem["cases"]]
            with cold(source) as run_cold:
                versus_cold(
                    label,
                    lambda: accepted(judge.admin, slug, source),
                    lambda: list(map(run_cold, inputs)),
                    rounds,
                )

        def one_case(answer, **more):
            return {"title": "Large", "cases": [{"input": text, "answer": answer}]} | more

        compare("10 MB input", _COUNT, one_case(f"{_NUMBERS}\n"))
        compare("10 MB in and out, equal bytes", _ECHO.format(change=""), one_case(text))
        compare(
            "10 MB in and out, other spacing", _ECHO.format(change='.replace("\\n", " ")'), one_case(text)
        )
        compare(
            "  with two bytes between tokens", _ECHO.format(change='.replace("\\n", " \\n")'), one_case(text)
        )
        nudged = _ECHO.format(change='.replace("\\n", "1\\n")')
        compare("10 MB in and out, all within tolerance", nudged, one_case(text, float_tolerance=1e-4))
        compare("500 cases", A_PLUS_B, sum_problem(500), rounds=1)
