"""One submission on an idle server, from request to verdict, against its cases run cold one after another."""

from statistics import median

from app.core.bundled import built_in_packages
from benchmarks.common import (
    CASES,
    PROGRAMS,
    accepted,
    alternate,
    cold,
    median_ratio,
    ms,
    row,
    server,
    versus_cold,
)
from tests.support.server import sum_problem

_BUILT_IN = "causal-attention"
_COMPUTE = """
import time
began = time.process_time()
table = {}
for number in range(2_000_000):
    table[number % 50_000] = table.get(number % 777, 0) + number % 7
print(time.process_time() - began)
"""


def run():
    row("", "cold", "judged", "ratio")
    with server() as judge:
        learner = judge.register()
        slug = judge.add_problem(sum_problem(CASES))
        for name, source in PROGRAMS.items():
            _compare(
                learner,
                f"20 cases, {name}",
                slug,
                source,
                [b"1 2\n"] * CASES,
                rounds=5 if name == "light" else 3,
            )
        inputs = [path.read_bytes() for path in built_in_packages()[_BUILT_IN].glob("data/**/*.in")]
        for style, file in (("plain", "reference.py"), ("numpy", "with_numpy.py")):
            source = (built_in_packages()[_BUILT_IN] / "submissions/accepted" / file).read_text()
            _compare(learner, f"{_BUILT_IN}, {style}", _BUILT_IN, source, inputs, rounds=3)

        with cold(_COMPUTE) as run_cold:
            colds, judged = alternate(
                lambda: float(run_cold(b"")),
                lambda: float(learner.post("/runs", json={"source": _COMPUTE}).json()["stdout"]),
                rounds=9,
            )
        slower = median_ratio(judged, colds) - 1
        row(
            "compute-bound loop, by its own CPU clock",
            ms(median(colds)),
            ms(median(judged)),
            f"{slower:+.1%}",
        )


def _compare(learner, label, slug, source, inputs, rounds):
    with cold(source) as run_cold:
        versus_cold(
            label, lambda: accepted(learner, slug, source), lambda: list(map(run_cold, inputs)), rounds
        )
