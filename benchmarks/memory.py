"""The whole service's memory: at start, once every language has been used, and after an idle time."""

import time

from benchmarks.common import CASES, footprint, judged_rate, row, server
from judge.languages import available_runtimes
from tests.support.server import sum_problem

_IDLE_S = 12  # longer than all the languages take to run


def run():
    row("", "memory (PSS)", "sum of RSS", "descriptors", "processes")
    with server(idle_s=_IDLE_S) as judge:
        footprint(judge, "at start")
        slug = judge.add_problem(sum_problem(CASES))
        for runtime in available_runtimes():
            judged_rate(judge.admin, slug, f"{runtime.self_test}\n", 1, runtime.name)
        footprint(judge, "with every language in use")
        time.sleep(_IDLE_S * 1.25)
        footprint(judge, "once idle")
