"""The headline measure: cases per second over HTTP, against two threads of cold interpreters."""

import importlib.util
from statistics import median

from benchmarks.common import (
    BATCH,
    CASES,
    COLD_RUNS,
    PROGRAMS,
    ROUNDS,
    SLOTS,
    alternate,
    cold,
    cold_rate,
    judged_rate,
    median_ratio,
    row,
    server,
)
from tests.support.server import sum_problem

_PYTORCH = "import torch\nprint(torch.tensor(list(map(int, input().split()))).sum().item())\n"
_SCIKIT_LEARN = """from sklearn.linear_model import LinearRegression
model = LinearRegression().fit([[0, 0], [0, 1], [1, 0]], [0, 1, 1])
print(round(model.predict([list(map(int, input().split()))])[0]))
"""


def run():
    row("", "cold, cases/s", "judged, cases/s", "ratio")
    with server() as judge:
        slug = judge.add_problem(sum_problem(CASES))
        for name, source in PROGRAMS.items():
            _compare(judge, slug, name, source, COLD_RUNS[name])
        if importlib.util.find_spec("torch"):
            _compare(judge, slug, "pytorch", _PYTORCH, SLOTS, "pytorch", 10, rounds=3)
        if importlib.util.find_spec("sklearn"):
            _compare(judge, slug, "scikit-learn", _SCIKIT_LEARN, SLOTS, "python-science", 10, rounds=3)


def _compare(judge, slug, name, source, cold_runs, language="python", count=BATCH, rounds=ROUNDS):
    learner = judge.service_account()
    judged_rate(learner, slug, source, 2, language)  # starts the zygotes
    with cold(source) as run_cold:
        colds, judged = alternate(
            lambda: cold_rate(run_cold, cold_runs),
            lambda: judged_rate(learner, slug, source, count, language),
            rounds=rounds,
        )
    ratio = median_ratio(judged, colds)
    row(name, f"{median(colds):,.1f}", f"{median(judged):,.0f}", f"{ratio:.1f}x")
