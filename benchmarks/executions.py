"""Short programs with no problem, each with a source of its own, against cold interpreters. Programs/s."""

import itertools
from contextlib import contextmanager
from functools import partial
from statistics import median

import psutil

from benchmarks.common import (
    COLD_RUNS,
    SLOTS,
    alternate,
    cold,
    cold_rate,
    folder,
    median_ratio,
    row,
    seconds,
    server,
)
from benchmarks.lean_client import post_all
from tests.support.postgres import Postgres, find_binaries
from tests.support.server import A_PLUS_B, Node

_CLIENTS = 16
_PROGRAMS = 1000
_ENDURED = 200_000
_VERL_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io "
    "sys json builtins typing"
)
_WITH_PRELUDE = "".join(f"import {name}\n" for name in _VERL_MODULES.split()) + A_PLUS_B
_numbers = itertools.count()


def run():
    with server() as judge:
        service = judge.service_account()
        row("", "cold", "judged", "ratio")
        for label, rate, source, cold_runs in (
            (f"/runs, {_CLIENTS} clients", _runs_rate, A_PLUS_B, COLD_RUNS["light"]),
            (f"/run_code, {_CLIENTS} clients", _run_code_rate, A_PLUS_B, COLD_RUNS["light"]),
            ("  with the imports that verl adds", _run_code_rate, _WITH_PRELUDE, COLD_RUNS["numpy"]),
            ("/executions, one case each", _executions_rate, A_PLUS_B, COLD_RUNS["light"]),
        ):
            with cold(source) as run_cold:
                _compare(label, partial(cold_rate, run_cold, cold_runs), partial(rate, service, source))
        with cold(A_PLUS_B) as run_cold:
            _compare(
                "/executions, 20 cases each (cases/s)",
                partial(cold_rate, run_cold, COLD_RUNS["light"]),
                partial(_executions_rate, service, cases=20),
            )
        if find_binaries():
            row("", "embedded", "PostgreSQL", "ratio")
            with _cluster() as api:
                rates = (partial(_executions_rate, each) for each in (service, api.service_account()))
                _compare("/executions, one worker", *rates)
        _endure(judge, service)


def _compare(label, baseline, ours):
    ours()
    theirs, judged = alternate(baseline, ours)
    row(label, f"{median(theirs):,.0f}", f"{median(judged):,.0f}", f"{median_ratio(judged, theirs):.2f}x")


def _sources(source, count=_PROGRAMS):
    return [f"{source}# {next(_numbers)}\n" for _ in range(count)]


def _rate_of_requests(client, path, bodies, output_of):
    def post():
        url, authorization = str(client.base_url.join(path)), client.headers["authorization"]
        assert set(map(output_of, post_all(url, authorization, bodies, _CLIENTS))) == {"3\n"}

    return len(bodies) / seconds(post)


def _runs_rate(client, source):
    bodies = [{"source": each, "stdin": "1 2\n"} for each in _sources(source)]
    return _rate_of_requests(client, "/api/v1/runs", bodies, lambda run: run["stdout"])


def _run_code_rate(client, source):
    bodies = [{"code": each, "language": "python", "stdin": "1 2\n"} for each in _sources(source)]
    return _rate_of_requests(
        client, "/sandboxfusion/run_code", bodies, lambda run: run["run_result"]["stdout"]
    )


def _executions_rate(client, source=A_PLUS_B, cases=1):
    given = [{"input": "1 2\n", "answer": "3\n"}] * cases
    items = [{"source": each, "cases": given} for each in _sources(source, _PROGRAMS // cases)]

    def post():
        results = client.post("/executions", json={"items": items}).raise_for_status().json()["items"]
        assert sum(result["passed"] for result in results) == _PROGRAMS

    return _PROGRAMS / seconds(post)


@contextmanager
def _cluster():
    with Postgres() as postgres, folder() as data:
        url = postgres.new_database()
        with (
            server(slots=0, database_url=url) as api,
            Node(data, "worker", "--slots", SLOTS, database_url=url),
        ):
            yield api


def _endure(judge, service):
    process = psutil.Process(judge.process.pid)
    row("resident memory, after more executions", "server", "its sandboxes")
    for quarter in range(5):
        for _ in range(_ENDURED // _PROGRAMS // 4 if quarter else 0):
            _executions_rate(service)
        sizes = process.memory_info().rss, sum(each.memory_info().rss for each in process.children(True))
        row(f"  {_ENDURED * quarter // 4:,}", *(f"{size / 1e6:.0f} MB" for size in sizes))
